//! A k-d tree whose leaves are laid out for vector instructions.
//!
//! With few columns the tree prunes most leaves. With many it prunes none, and the search becomes
//! a blocked scan that pays little for having tried.

use crate::data::{distinct_rows, Matrix};
use crate::{Error, Result};
use std::ops::Range;

/// The rows whose distances are computed side by side.
pub(super) const PANEL: usize = 32;
const LEAF: usize = 2 * PANEL;
/// Boxes and queries are padded with zeros to a multiple of this many columns.
pub(super) const LANES: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct PanelColumn(pub [f64; PANEL]);

pub(super) struct Node {
    /// Positions in [`Index::members`]. They begin at a whole panel.
    pub members: Range<usize>,
    pub split: Option<Split>,
}

#[derive(Clone, Copy)]
pub(super) struct Split {
    pub column: usize,
    pub value: f64,
    pub children: [usize; 2],
}

impl Split {
    pub fn side(&self, value: f64) -> usize {
        usize::from(value >= self.value)
    }
}

/// The rows among which neighbours are sought.
pub struct Index {
    pub(super) cols: usize,
    /// Each distinct row and its number of copies, leaf by leaf.
    pub(super) members: Vec<(u32, u32)>,
    pub(super) nodes: Vec<Node>,
    /// Per node, the smallest values of its columns and then the largest.
    boxes: Vec<f64>,
    /// The slots after the last member hold NaN, which is never near.
    panels: Vec<PanelColumn>,
}

impl Index {
    /// Indexes `rows` of `x`. They may repeat, and their values must be finite.
    pub fn new(x: Matrix, rows: &[u32]) -> Result<Self> {
        if rows.is_empty() || x.cols() == 0 {
            return Err(Error::input(
                "Neighbours need at least one row and one column.",
            ));
        }
        let (distinct, copies) = distinct_rows(rows, x.rows());
        x.require_finite(&distinct)?;
        let mut index = Self {
            cols: x.cols(),
            members: distinct.into_iter().zip(copies).collect(),
            nodes: Vec::new(),
            boxes: Vec::new(),
            panels: Vec::new(),
        };
        index.grow(x, 0..index.members.len());
        index.pack(x);
        index.enclose();
        Ok(index)
    }

    pub(super) fn padded_cols(&self) -> usize {
        self.cols.next_multiple_of(LANES)
    }

    #[inline(always)]
    pub(super) fn bounding_box(&self, node: usize) -> (&[f64], &[f64]) {
        let width = self.padded_cols();
        self.boxes[2 * node * width..][..2 * width].split_at(width)
    }

    /// The panel that begins at position `first` of the members.
    #[inline(always)]
    pub(super) fn panel(&self, first: usize) -> &[PanelColumn] {
        &self.panels[first / PANEL * self.cols..][..self.cols]
    }

    /// The leaf whose cell holds the point whose columns `query` gives.
    pub(super) fn home(&self, query: impl Fn(usize) -> f64) -> usize {
        let mut node = 0;
        while let Some(split) = self.nodes[node].split {
            node = split.children[split.side(query(split.column))];
        }
        node
    }

    fn grow(&mut self, x: Matrix, span: Range<usize>) -> usize {
        let node = self.nodes.len();
        self.nodes.push(Node {
            members: span.clone(),
            split: None,
        });
        if span.len() > LEAF {
            let members = &mut self.members[span.clone()];
            let column = widest_column(x, members);
            let at = |member: &(u32, u32)| x.get(member.0 as usize, column);
            let half = (members.len() / 2).next_multiple_of(PANEL);
            let value = at(members
                .select_nth_unstable_by(half, |a, b| at(a).total_cmp(&at(b)))
                .1);
            let middle = span.start + half;
            let children = [
                self.grow(x, span.start..middle),
                self.grow(x, middle..span.end),
            ];
            self.nodes[node].split = Some(Split {
                column,
                value,
                children,
            });
        }
        node
    }

    fn pack(&mut self, x: Matrix) {
        let count = self.members.len().div_ceil(PANEL) * self.cols;
        self.panels = vec![PanelColumn([f64::NAN; PANEL]); count];
        for (col, column) in x.columns().enumerate() {
            for (panel, members) in self.members.chunks(PANEL).enumerate() {
                let slots = &mut self.panels[panel * self.cols + col].0;
                for (slot, member) in slots.iter_mut().zip(members) {
                    *slot = column[member.0 as usize];
                }
            }
        }
    }

    /// Children follow their parent, so going backwards finds their boxes ready.
    fn enclose(&mut self) {
        let width = self.padded_cols();
        self.boxes = vec![0.0; 2 * width * self.nodes.len()];
        for node in (0..self.nodes.len()).rev() {
            for col in 0..self.cols {
                let (low, high) = self.extent(node, col);
                self.boxes[2 * node * width + col] = low;
                self.boxes[(2 * node + 1) * width + col] = high;
            }
        }
    }

    fn extent(&self, node: usize, col: usize) -> (f64, f64) {
        let Node { members, split } = &self.nodes[node];
        match split {
            Some(split) => {
                let boxes = split.children.iter().map(|&child| self.bounding_box(child));
                range(boxes.flat_map(|(low, high)| [low[col], high[col]]))
            }
            None => range(
                members
                    .clone()
                    .step_by(PANEL)
                    .flat_map(|at| self.panel(at)[col].0),
            ),
        }
    }
}

/// Skips NaN.
pub(super) fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| {
        (
            if value < low { value } else { low },
            if value > high { value } else { high },
        )
    })
}

/// Judged on a few rows: a poor choice costs time, never exactness.
fn widest_column(x: Matrix, members: &[(u32, u32)]) -> usize {
    let spread = |column: &[f64]| {
        let sample = members.iter().step_by(members.len() / 16);
        let values = sample.map(|member| column[member.0 as usize]);
        values
            .clone()
            .zip(values.skip(1))
            .map(|(a, b)| (a - b).abs())
            .sum::<f64>()
    };
    let spreads = x.columns().map(spread).enumerate();
    spreads
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(0, |widest| widest.0)
}
