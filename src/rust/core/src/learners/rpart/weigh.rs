//! The complexity at which a split is pruned away.

use super::tree::Node;

/// A subtree after pruning what is weaker than its root: its risk and its number of splits.
#[derive(Clone, Copy)]
pub struct Yield {
    pub risk: f64,
    pub splits: f64,
    /// Whether rounding decided if a child is weaker.
    is_shaky: bool,
}

impl Yield {
    pub fn leaf(risk: f64) -> Self {
        Self {
            risk,
            splits: 0.0,
            is_shaky: false,
        }
    }
}

/// The risk saved per split, once the children that would be pruned earlier are leaves; the subtree
/// that saves it; and whether that holds however complexities within `rounding` are ordered.
pub fn weigh(risk: f64, mut children: [(&Node, Yield); 2], rounding: f64) -> (f64, Yield, bool) {
    let joined = |[(_, a), (_, b)]: [(&Node, Yield); 2], is_shaky| Yield {
        risk: a.risk + b.risk,
        splits: a.splits + b.splits + 1.0,
        is_shaky,
    };
    let worth = |kept: Yield| (risk - kept.risk) / kept.splits;
    let weaker = usize::from(children[1].0.complexity <= children[0].0.complexity);
    let mut is_shaky = false;
    for side in [weaker, 1 - weaker] {
        let (child, own) = children[side];
        let lead = worth(joined(children, false)) - child.complexity;
        is_shaky |= own.splits > 0.0 && lead.abs() < rounding;
        if lead <= 0.0 {
            break;
        }
        children[side].1 = Yield::leaf(child.summary.risk);
    }
    let kept = joined(children, is_shaky);
    let is_sure = worth(kept) < rounding || children.iter().all(|child| !child.1.is_shaky);
    (worth(kept), kept, is_sure)
}
