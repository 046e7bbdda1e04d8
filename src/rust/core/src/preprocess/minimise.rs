//! The minimum of a function of one number.

/// A point and the function's value there.
#[derive(Clone, Copy)]
struct Probe {
    at: f64,
    value: f64,
}

/// Brent's method (Algorithms for Minimization without Derivatives, 1973, chapter 5).
///
/// R's `optimize()` takes the same steps, so even a loose `tolerance` gives its answer.
pub fn brent(
    mut f: impl FnMut(f64) -> f64,
    (mut low, mut high): (f64, f64),
    tolerance: f64,
) -> f64 {
    let golden = (3.0 - 5f64.sqrt()) / 2.0;
    let mut probe = |at| Probe {
        at,
        value: f(at).min(f64::MAX),
    };
    let start = probe(low + golden * (high - low));
    let [mut best, mut second, mut third] = [start; 3];
    let (mut step, mut earlier_step) = (0.0, 0.0_f64);
    loop {
        let middle = (low + high) / 2.0;
        let least_step = f64::EPSILON.sqrt() * best.at.abs() + tolerance / 3.0;
        if (best.at - middle).abs() <= 2.0 * least_step - (high - low) / 2.0 {
            return best.at;
        }
        let jump = to_vertex(best, second, third);
        let target = best.at + jump;
        let converging = earlier_step.abs() > least_step && jump.abs() < earlier_step.abs() / 2.0;
        (earlier_step, step) = if !(converging && low < target && target < high) {
            let far_end = if best.at < middle { high } else { low };
            (far_end - best.at, golden * (far_end - best.at))
        } else if (target - low).min(high - target) < 2.0 * least_step {
            (
                step,
                if best.at < middle {
                    least_step
                } else {
                    -least_step
                },
            )
        } else {
            (step, jump)
        };
        let next = probe(best.at + step.abs().max(least_step).copysign(step));
        let (inner, outer) = match next.value <= best.value {
            true => (next, best),
            false => (best, next),
        };
        *(if outer.at < inner.at {
            &mut low
        } else {
            &mut high
        }) = outer.at;
        if next.value <= best.value {
            [best, second, third] = [next, best, second];
        } else if next.value <= second.value || second.at == best.at {
            [second, third] = [next, second];
        } else if next.value <= third.value || third.at == best.at || third.at == second.at {
            third = next;
        }
    }
}

/// The way from `a` to the vertex of the parabola through the three. Not finite if there is none.
fn to_vertex(a: Probe, b: Probe, c: Probe) -> f64 {
    let with_b = (a.at - b.at) * (a.value - c.value);
    let with_c = (a.at - c.at) * (a.value - b.value);
    ((a.at - c.at) * with_c - (a.at - b.at) * with_b) / (2.0 * (with_b - with_c))
}

/// The first position of the least value of a convex `f` on `0..count`, by bisection.
pub fn convex_on_grid(mut f: impl FnMut(usize) -> f64, count: usize) -> usize {
    let positions = Vec::from_iter(1..count);
    positions.partition_point(|&at| f(at) < f(at - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_inner_and_outer_minima() {
        assert!((brent(|x| x.exp() - 2.0 * x, (-3.0, 3.0), 1e-8) - 2f64.ln()).abs() < 1e-7);
        assert!((brent(|x| x, (-3.0, 3.0), 1e-8) + 3.0).abs() < 1e-6);
        assert!(brent(|_| f64::NAN, (-3.0, 3.0), 1e-8).is_finite());
        for least in 0..9 {
            assert_eq!(convex_on_grid(|at| at.abs_diff(least) as f64, 9), least);
        }
    }
}
