//! Whole numbers as class labels.

/// Labels that span more than this are left to a hash table.
const WIDEST_SPAN: f64 = 1024.0;

/// The distinct values in ascending order, if all are whole and close together. `number` gives
/// NaN for a missing value. Each of `codes` whose value is not missing becomes its position among
/// them, from one.
pub fn encode<T: Copy>(
    values: &[T],
    number: impl Fn(T) -> f64,
    codes: &mut [i32],
) -> Option<Vec<f64>> {
    let known = || {
        values
            .iter()
            .map(|&value| number(value))
            .filter(|value| !value.is_nan())
    };
    // Any value lies within the span of all the others, so one pass finds those that occur.
    let origin = known().next().filter(|first| first.abs() < 1e15)?.trunc() - WIDEST_SPAN;
    let slot = |value: f64| (value - origin) as u32 as usize;
    let mut code_of = vec![0; 2 * WIDEST_SPAN as usize];
    for value in known() {
        if slot(value) as f64 + origin != value {
            return None;
        }
        *code_of.get_mut(slot(value))? = 1;
    }
    let mut distinct = Vec::new();
    for (slot, code) in code_of
        .iter_mut()
        .enumerate()
        .filter(|(_, code)| **code == 1)
    {
        distinct.push(origin + slot as f64);
        *code = distinct.len() as i32;
    }
    for (code, &value) in codes.iter_mut().zip(values) {
        let value = number(value);
        if !value.is_nan() {
            *code = code_of[slot(value)];
        }
    }
    Some(distinct)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn close_whole_numbers_are_encoded_in_order() {
        let mut codes = [0; 4];
        let distinct = encode(&[7.0, f64::NAN, -2.0, 7.0], |x| x, &mut codes);
        assert_eq!((distinct, codes), (Some(vec![-2.0, 7.0]), [2, 0, 1, 2]));
    }

    #[test]
    fn other_numbers_are_declined() {
        for other in [0.5, 1e6, -1e6, f64::INFINITY] {
            assert_eq!(encode(&[0.0, other], |x| x, &mut [0; 2]), None);
            assert_eq!(encode(&[other, 0.0], |x| x, &mut [0; 2]), None);
        }
    }
}
