//! Runs a job of `R/engine-native.R` and lays its predictions out for R.

use crate::convert::{dataset, elements, field, integers_field, rows, scalar};
use crate::reply::failure;
use crate::threads::parallel;
use caretrs_core::data::Outcome;
use caretrs_core::engine::{self, Block, Problem, Splits};
use caretrs_core::learners::{Learner, Prediction};
use caretrs_core::Result;
use extendr_api::prelude::*;
use std::collections::BTreeSet;
use std::ops::Range;

/// The body of every `rs_resample_*` function: one table of predictions per problem of `job`.
pub fn resample(learner: &impl Learner, job: &Robj) -> Result<Robj> {
    let described = elements(&field(job, "problems"))?;
    let problems = described.iter().map(problem).collect::<Result<Vec<_>>>()?;
    let probabilities = scalar(job, "probabilities")?;
    let blocks = parallel(scalar(job, "threads")?, |cancel| {
        engine::run(learner, &problems, probabilities, cancel)
    })?;
    let candidates = learner.groups().concat().len();
    let tabulate = |(problem, blocks): (_, Vec<Block>)| {
        let mut table = Table::new(problem, candidates, probabilities);
        blocks.into_iter().for_each(|block| table.record(block));
        table.into_robj()
    };
    Ok(List::from_iter(problems.iter().zip(blocks).map(tabulate)).into())
}

fn problem(list: &Robj) -> Result<Problem<'_>> {
    let data = dataset(list)?;
    let read = |value: &Robj| rows(value, data.rows());
    let (train, test) = (field(list, "train"), field(list, "test"));
    let splits = if train.is_null() {
        Splits::LeaveOneOut(read(&test)?)
    } else {
        let pairs = elements(&train)?.into_iter().zip(elements(&test)?);
        let pairs = pairs.map(|(train, test)| Ok((read(&train)?, read(&test)?)));
        Splits::Listed(pairs.collect::<Result<_>>()?)
    };
    Ok(Problem {
        data,
        splits,
        seeds: integers_field(list, "seeds")?,
        streams: integers_field(list, "streams").unwrap_or_default(),
    })
}

/// The held-out rows of all splits, one after another.
struct Table {
    /// Where each split's rows begin, and where the last one's end.
    starts: Vec<usize>,
    /// Rows by candidates. Class codes count from one.
    values: RMatrix<f64>,
    first_code: f64,
    /// Per candidate, rows by classes.
    probabilities: Vec<RMatrix<f64>>,
    /// Of one fit after another.
    importance: Vec<f64>,
    failures: Vec<Robj>,
    warnings: BTreeSet<&'static str>,
}

impl Table {
    fn new(problem: &Problem, candidates: usize, probabilities: bool) -> Self {
        let mut starts = vec![0];
        for split in 0..problem.splits.count() {
            starts.push(starts[split] + problem.splits.test(split).len());
        }
        let blank = |cols| RMatrix::new_with_na(starts[starts.len() - 1], cols);
        let tables = if probabilities { candidates } else { 0 };
        Self {
            values: blank(candidates),
            first_code: f64::from(matches!(problem.data.y, Outcome::Classes { .. })),
            probabilities: (0..tables).map(|_| blank(problem.data.y.width())).collect(),
            starts,
            importance: Vec::new(),
            failures: Vec::new(),
            warnings: BTreeSet::new(),
        }
    }

    fn record(&mut self, block: Block) {
        let rows = self.starts[block.splits.start]..self.starts[block.splits.end];
        match block.result {
            Ok(predictions) => {
                for (&candidate, prediction) in block.candidates.iter().zip(predictions) {
                    self.write(candidate, rows.clone(), prediction);
                }
            }
            Err(error) => self.failures.push(Robj::from(list!(
                splits = from_one(block.splits),
                candidates = from_one(block.candidates),
                cause = failure(&error)
            ))),
        }
    }

    fn write(&mut self, candidate: usize, rows: Range<usize>, prediction: Prediction) {
        let total = self.values.nrows();
        let column = &mut self.values.data_mut()[candidate * total..][rows.clone()];
        for (slot, value) in column.iter_mut().zip(prediction.values) {
            *slot = if value.is_nan() {
                f64::na()
            } else {
                value + self.first_code
            };
        }
        if let Some(table) = self.probabilities.get_mut(candidate) {
            let columns = table.data_mut().chunks_exact_mut(total);
            for (column, values) in columns.zip(prediction.probabilities.chunks(rows.len())) {
                column[rows.clone()].copy_from_slice(values);
            }
        }
        self.importance.extend(prediction.importance);
        self.warnings.extend(prediction.warnings);
    }

    fn into_robj(self) -> Robj {
        Robj::from(list!(
            pred = self.values,
            prob = List::from_values(self.probabilities),
            importance = self.importance,
            failures = List::from_values(self.failures),
            warnings = Strings::from_iter(self.warnings)
        ))
    }
}

fn from_one(positions: impl IntoIterator<Item = usize>) -> Vec<i32> {
    positions.into_iter().map(|i| i as i32 + 1).collect()
}
