//! Growing one tree.

use super::gain::{Classes, Entry, Run, Sample, Targets};
use super::leaf::class_label;
use super::plan::Plan;
use super::route::{route, Nearest, Router};
use super::search::{Rule, Search, Split};
use super::tree::{Node, Tree};
use crate::data::Outcome;
use crate::rng::Stream;
use crate::tree::{keep_flagged, Gap};
use crate::Result;
use pulp::{Arch, Simd, WithSimd};
use std::collections::VecDeque;
use std::ops::Range;

/// How often a tree may draw its rows in search of a second class.
const MOST_SAMPLES: usize = 30;

#[derive(Default)]
pub struct Grown {
    pub tree: Tree,
    /// How often each row of the population was drawn.
    pub counts: Vec<u32>,
    /// The decrease in impurity that each column brought.
    pub gains: Vec<f64>,
}

/// A node that is yet to be split or closed. Aligned, it is copied without overlapping stores,
/// which would stall the loads that follow.
#[repr(align(32))]
struct Open {
    at: usize,
    entries: Range<usize>,
    runs: Range<usize>,
    depth: usize,
}

/// Grows one tree after another in the same memory.
pub struct Grower<'a> {
    plan: &'a Plan<'a>,
    grown: Grown,
    /// Each node's rows lie together, ordered by class.
    entries: Vec<Entry>,
    spare: Vec<Entry>,
    /// The runs of all nodes so far.
    runs: Vec<Run>,
    right_runs: Vec<Run>,
    residuals: Vec<f32>,
    open: VecDeque<Open>,
    /// The nodes that still lack their threshold, and the gaps in which those lie.
    gaps: Vec<(usize, Gap)>,
}

struct Growing<'g, 'a>(&'g mut Grower<'a>, &'g mut Stream);

impl WithSimd for Growing<'_, '_> {
    type Output = Result<()>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Result<()> {
        let Self(grower, rng) = self;
        let mut search = Search::new(simd, grower.plan.table, grower.plan.settings);
        while let Some(node) = grower.next_open() {
            (grower.plan.cancel).spend(node.entries.len() * grower.plan.settings.mtry)?;
            grower.settle(node, &mut search, rng);
        }
        Ok(())
    }
}

impl<'a> Grower<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        // Room for a typical tree spares a small one most of its allocations.
        let expected = plan.population.rows.len().min(1024);
        let mut grown = Grown::default();
        grown.tree.nodes.reserve(expected);
        grown.tree.cuts.reserve(expected);
        Self {
            plan,
            grown,
            entries: Vec::with_capacity(expected),
            spare: Vec::with_capacity(expected),
            runs: Vec::with_capacity(2 * expected),
            right_runs: Vec::new(),
            residuals: Vec::with_capacity(expected),
            open: VecDeque::with_capacity(32),
            gaps: Vec::with_capacity(expected),
        }
    }

    pub fn grow(&mut self, rng: &mut Stream) -> Result<&Grown> {
        self.plan.cancel.check()?;
        self.grown.gains.clear();
        self.grown.gains.resize(self.plan.table.columns(), 0.0);
        for _ in 0..MOST_SAMPLES {
            self.plan.population.draw(&mut self.grown.counts, rng);
            self.open_root();
            if self.runs.len() > 1 || !self.plan.settings.insist_on_root {
                break;
            }
        }
        Arch::new().dispatch(Growing(self, rng))?;
        self.place_thresholds();
        Ok(&self.grown)
    }

    fn open_root(&mut self) {
        let (population, counts) = (&self.plan.population, &self.grown.counts);
        let drawn = population.rows.iter().zip(counts).map(|(&row, &count)| {
            let count = count as f32;
            (Entry { row, count }, count > 0.0)
        });
        keep_flagged(&mut self.entries, drawn);
        self.spare.resize(self.entries.len(), Entry::default());
        self.residuals.resize(self.entries.len(), 0.0);
        self.runs.clear();
        let mut start = 0;
        for (class, &end) in (0..).zip(&population.class_ends) {
            let counts = &counts[std::mem::replace(&mut start, end)..end];
            let len = counts.iter().map(|&count| u32::from(count > 0)).sum();
            let count = counts.iter().sum::<u32>() as f32;
            push_if_filled(&mut self.runs, Run { class, len, count });
        }
        self.open.clear();
        self.grown.tree.clear();
        self.open_node(0..self.entries.len(), 0..self.runs.len(), 0);
    }

    #[inline(always)]
    fn open_node(&mut self, entries: Range<usize>, runs: Range<usize>, depth: usize) {
        self.open.push_back(Open {
            at: self.grown.tree.nodes.len(),
            entries,
            runs,
            depth,
        });
        self.grown.tree.nodes.push(Node::default());
        self.grown.tree.cuts.push(0);
    }

    /// Depth first keeps rows in the cache; a limit on the leaves must be spent level by level.
    #[inline(always)]
    fn next_open(&mut self) -> Option<Open> {
        match self.plan.settings.max_leaves {
            Some(_) => self.open.pop_front(),
            None => self.open.pop_back(),
        }
    }

    #[inline(always)]
    fn settle(&mut self, node: Open, search: &mut Search<impl Simd>, rng: &mut Stream) {
        let may_split = self.may_split(&node);
        let insist = node.at == 0 && self.plan.settings.insist_on_root;
        let (sample, unit) = match self.plan.y {
            Outcome::Numeric(y) => self.numeric_sample(&node, y, may_split),
            _ => (may_split.then(|| self.class_sample(&node)).flatten(), 1.0),
        };
        let mut split = None;
        if let Some(sample) = sample {
            split = search.find(&sample, insist, rng);
        }
        match split {
            Some(split) => {
                self.grown.gains[split.column] += f64::from(split.score.gain()) * unit;
                self.divide(&node, split);
            }
            None if self.plan.y.width() > 0 => {
                let label = class_label(
                    self.plan,
                    &self.runs[node.runs],
                    &mut self.grown.tree.shares,
                    rng,
                );
                self.grown.tree.nodes[node.at].value = f64::from(label as u32);
            }
            None => {}
        }
    }

    #[inline(always)]
    fn may_split(&self, node: &Open) -> bool {
        let settings = self.plan.settings;
        let size = match settings.distinct_size {
            true => node.entries.len() as f32,
            false => (self.runs[node.runs.clone()].iter()).fold(0.0, |sum, run| sum + run.count),
        };
        let leaves = self.grown.tree.nodes.len().div_ceil(2);
        (size > settings.node_size as f32 || (node.at == 0 && settings.root_of_any_size))
            && settings.max_depth.is_none_or(|most| node.depth < most)
            && settings.max_leaves.is_none_or(|most| leaves < most)
    }

    /// None for a pure node.
    #[inline(always)]
    fn class_sample(&self, node: &Open) -> Option<Sample<'_>> {
        let (runs, weights) = (&self.runs[node.runs.clone()], &self.plan.class_weights);
        if runs.len() == 1 {
            return None;
        }
        let (mut mass, mut squares, mut pure) = (0.0, 0.0, 0.0);
        for run in runs {
            let weight = weights[run.class as usize];
            mass += weight.mass * run.count;
            squares += weight.square * run.count * run.count;
            pure += weight.square / weight.mass * run.count;
        }
        let purity = squares / mass;
        Some(Sample {
            entries: &self.entries[node.entries.clone()],
            targets: Targets::Classes(Classes {
                runs,
                weights,
                purity,
            }),
            mass,
            min_leaf: self.plan.min_leaf,
            impurity: pure - purity,
            root_mean: 0.0,
        })
    }

    /// Gives the node its mean. Residuals are scaled to the node's range, so that single precision
    /// serves any outcome; the second result converts gains back.
    #[inline(always)]
    fn numeric_sample(
        &mut self,
        node: &Open,
        y: &[f64],
        may_split: bool,
    ) -> (Option<Sample<'_>>, f64) {
        let entries = &self.entries[node.entries.clone()];
        let mass = self.runs[node.runs.start].count;
        let first = y[entries[0].row as usize];
        let (mut sum, mut spread) = (0.0, 0.0);
        for entry in entries {
            let offset = y[entry.row as usize] - first;
            sum += f64::from(entry.count) * offset;
            spread += offset.abs();
        }
        let mean = first + sum / f64::from(mass);
        self.grown.tree.nodes[node.at].value = mean;
        if !may_split || spread == 0.0 {
            return (None, 0.0);
        }
        let (residuals, scale) = (&mut self.residuals[..entries.len()], 1.0 / spread);
        let mut impurity = 0.0;
        for (residual, entry) in residuals.iter_mut().zip(entries) {
            let distance = ((y[entry.row as usize] - mean) * scale) as f32;
            *residual = entry.count * distance;
            impurity += *residual * distance;
        }
        let sample = Sample {
            entries,
            targets: Targets::Residuals(residuals),
            mass,
            min_leaf: self.plan.min_leaf,
            impurity,
            root_mean: ((self.grown.tree.inner_means.first().unwrap_or(&mean) - mean) * scale)
                as f32,
        };
        (Some(sample), spread * spread)
    }

    #[inline(always)]
    fn divide(&mut self, node: &Open, split: Split) {
        let child = self.grown.tree.nodes.len() as u32;
        let (cut, value) = match split.rule {
            Rule::UpTo(cut) => {
                let gap = self.open_children(node, split.column, (cut, Gap::OPEN)).1;
                self.gaps.push((node.at, gap));
                (cut, 0.0)
            }
            Rule::Drawn(cut) => {
                let nearest = self.open_children(node, split.column, Nearest::around(cut));
                (cut, nearest.threshold(self.plan.x.column(split.column)))
            }
            Rule::Levels(left) => (0, self.open_children(node, split.column, left) as f64),
        };
        if self.plan.y.width() == 0 {
            self.grown
                .tree
                .inner_means
                .push(self.grown.tree.nodes[node.at].value);
        }
        self.grown.tree.cuts[node.at] = cut;
        self.grown.tree.nodes[node.at] = Node {
            child,
            column: split.column as u32,
            value,
        };
    }

    /// In a pass of their own, the searches of several nodes overlap.
    fn place_thresholds(&mut self) {
        for (at, gap) in self.gaps.drain(..) {
            let node = &mut self.grown.tree.nodes[at];
            let scale = &self.plan.table.scales[node.column as usize];
            node.value = scale.last_left(gap);
            self.grown.tree.cuts[at] = scale.cut_in(gap, |value| value <= node.value);
        }
    }

    #[inline(never)]
    fn open_children<R: Router>(&mut self, node: &Open, column: usize, mut router: R) -> R {
        let codes = self.plan.table.select([column]);
        let entries = &mut self.entries[node.entries.clone()];
        let first_left = self.runs.len();
        let (mut seen, mut left) = (0, 0);
        self.right_runs.clear();
        for position in node.runs.clone() {
            let run = self.runs[position];
            let span = &mut entries[left..seen + run.len as usize];
            let (len, count) = route(span, seen - left, &mut self.spare, codes, &mut router);
            (seen, left) = (seen + run.len as usize, left + len as usize);
            push_if_filled(&mut self.runs, Run { len, count, ..run });
            let (len, count) = (run.len - len, run.count - count);
            push_if_filled(&mut self.right_runs, Run { len, count, ..run });
        }
        entries[left..].copy_from_slice(&self.spare[..seen - left]);
        let (middle, first_right) = (node.entries.start + left, self.runs.len());
        self.runs.extend_from_slice(&self.right_runs);
        let depth = node.depth + 1;
        self.open_node(node.entries.start..middle, first_left..first_right, depth);
        self.open_node(
            middle..node.entries.end,
            first_right..self.runs.len(),
            depth,
        );
        router
    }
}

#[inline(always)]
fn push_if_filled(runs: &mut Vec<Run>, run: Run) {
    runs.push(run);
    runs.truncate(runs.len() - usize::from(run.len == 0));
}
