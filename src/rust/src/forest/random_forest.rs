//! Trees as the randomForest package lays them out: a matrix of nodes by trees for each field,
//! with nodes, columns and classes counted from one.

use crate::convert::{doubles_field, integers_field};
use crate::tree::damaged;
use caretrs_core::learners::forest::{Node, Tree};
use caretrs_core::Result;
use extendr_api::prelude::*;
use extendr_api::{AsTypedSlice, ToVectorValue};

const LEAF: i32 = -1;

/// A matrix that is filled one tree at a time.
struct Field<T>(RMatrix<T>);

impl<T: ToVectorValue + Copy + Default> Field<T>
where
    Robj: for<'a> AsTypedSlice<'a, T>,
{
    fn new(nodes: usize, columns: usize) -> Self {
        Self(RMatrix::new(nodes, columns))
    }

    fn fill(&mut self, column: usize, tree: &Tree, value: impl Fn(&Node) -> T) {
        let height = self.0.nrows();
        let slots = &mut self.0.data_mut()[column * height..][..height];
        let (used, rest) = slots.split_at_mut(tree.nodes.len());
        for (slot, node) in used.iter_mut().zip(&tree.nodes) {
            *slot = value(node);
        }
        rest.fill(T::default());
    }
}

pub fn write(trees: Vec<Tree>, classes: usize) -> Robj {
    let sizes = Vec::from_iter(trees.iter().map(|tree| tree.nodes.len() as i32));
    let (height, count) = (sizes.iter().fold(1, |a, &b| a.max(b as usize)), trees.len());
    let field = |columns| Field::<i32>::new(height, columns);
    let (mut status, mut columns) = (field(count), field(count));
    let mut splits = Field::<f64>::new(height, count);
    let mut outcomes = Outcomes::new(height, count, classes);
    let inner_status = if classes == 0 { -3 } else { 1 };
    // Freeing the last tree first lets the allocator return memory while R's matrices fill.
    for (k, tree) in trees.into_iter().enumerate().rev() {
        status.fill(k, &tree, |node| [LEAF, inner_status][is_inner(node)]);
        columns.fill(k, &tree, |node| [0, node.column as i32 + 1][is_inner(node)]);
        splits.fill(k, &tree, |node| [0.0, node.value][is_inner(node)]);
        outcomes.fill(k, &tree);
    }
    let mut fields = vec![
        ("ndbigtree", sizes.into()),
        ("nodestatus", status.0.into()),
        ("bestvar", columns.0.into()),
        ("xbestsplit", splits.0.into()),
    ];
    fields.extend(outcomes.into_fields());
    List::from_pairs(fields).into()
}

fn is_inner(node: &Node) -> usize {
    usize::from(node.child != 0)
}

/// The fields that differ between classification and regression.
enum Outcomes {
    Classes(Field<i32>, Field<i32>),
    Means([Field<i32>; 2], Field<f64>),
}

impl Outcomes {
    fn new(height: usize, trees: usize, classes: usize) -> Self {
        let field = |columns| Field::new(height, columns);
        match classes {
            0 => Self::Means([field(trees), field(trees)], Field::new(height, trees)),
            _ => Self::Classes(field(2 * trees), field(trees)),
        }
    }

    fn fill(&mut self, k: usize, tree: &Tree) {
        let child = |side: usize| {
            move |node: &Node| [0, node.child as i32 + 1 + side as i32][is_inner(node)]
        };
        match self {
            Self::Classes(children, labels) => {
                (0..2).for_each(|side| children.fill(2 * k + side, tree, child(side)));
                labels.fill(k, tree, |node| {
                    [(node.value as i32).wrapping_add(1), 0][is_inner(node)]
                });
            }
            Self::Means(children, means) => {
                (0..2).for_each(|side| children[side].fill(k, tree, child(side)));
                means.fill(k, tree, |node| {
                    let inner = tree.inner_means.get(node.child as usize / 2);
                    [node.value, inner.copied().unwrap_or(0.0)][is_inner(node)]
                });
            }
        }
    }

    fn into_fields(self) -> Vec<(&'static str, Robj)> {
        match self {
            Self::Classes(children, labels) => {
                let shape = [labels.0.nrows(), 2, labels.0.ncols()].map(|n| n as i32);
                let mut map = Robj::from(children.0);
                map.set_attrib("dim", shape).expect("the sizes agree");
                vec![("treemap", map), ("nodepred", labels.0.into())]
            }
            Self::Means([left, right], means) => vec![
                ("leftDaughter", left.0.into()),
                ("rightDaughter", right.0.into()),
                ("nodepred", means.0.into()),
            ],
        }
    }
}

pub fn read(forest: &Robj, classes: usize) -> Result<Vec<Tree>> {
    let sizes = integers_field(forest, "ndbigtree")?;
    let status = integers_field(forest, "nodestatus")?;
    let columns = integers_field(forest, "bestvar")?;
    let splits = doubles_field(forest, "xbestsplit")?;
    let (left, stride, labels, means) = match classes {
        0 => (
            integers_field(forest, "leftDaughter")?,
            1,
            &[][..],
            doubles_field(forest, "nodepred")?,
        ),
        _ => (
            integers_field(forest, "treemap")?,
            2,
            integers_field(forest, "nodepred")?,
            &[][..],
        ),
    };
    let (cells, height) = (status.len(), status.len() / sizes.len().max(1));
    let lengths = [
        columns.len(),
        splits.len(),
        left.len() / stride,
        labels.len() + means.len(),
    ];
    let fits = |&size: &i32| (1..=height).contains(&(size as usize));
    if lengths != [cells; 4] || height * sizes.len() != cells || !sizes.iter().all(fits) {
        return Err(damaged());
    }
    let node = |k: usize, at: usize| {
        let cell = k * height + at;
        let outcome = means
            .get(cell)
            .copied()
            .unwrap_or_else(|| f64::from(labels[cell]) - 1.0);
        let inner = usize::from(status[cell] != LEAF);
        Node {
            // A child of zero would turn a damaged inner node into a leaf.
            child: [
                0,
                (left[k * stride * height + at] as u32)
                    .wrapping_sub(2)
                    .saturating_add(1),
            ][inner],
            column: (columns[cell] as u32).wrapping_sub(1),
            value: [outcome, splits[cell]][inner],
        }
    };
    let tree = |(k, &size): (usize, &i32)| Tree {
        nodes: (0..size as usize).map(|at| node(k, at)).collect(),
        ..Tree::default()
    };
    Ok(sizes.iter().enumerate().map(tree).collect())
}
