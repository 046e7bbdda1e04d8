//! How a forest is grown. `rf` and `ranger` differ only in these.

#[derive(Debug, Clone)]
pub struct Settings {
    pub trees: usize,
    /// Columns tried at each node; all of them if there are fewer.
    pub mtry: usize,
    pub cuts: Cuts,
    /// A node of at most this size is a leaf.
    pub node_size: usize,
    /// Whether a node's size counts a row once however often it was drawn.
    pub distinct_size: bool,
    /// Whether the root is split even if it is no larger than `node_size`.
    pub root_of_any_size: bool,
    /// Whether the root goes on drawing rows until it has two classes, and columns until one can be
    /// split.
    pub insist_on_root: bool,
    /// The fewest rows that a leaf may have.
    pub min_leaf: usize,
    pub max_leaves: Option<usize>,
    pub max_depth: Option<usize>,
    /// Whether unordered factors are split into any two sets of levels, or by their codes.
    pub subsets: bool,
    /// Whether a leaf holds the shares of the classes, or one vote.
    pub shares: bool,
    pub class_weights: ClassWeights,
    /// The winning class has the largest ratio of votes to this. Empty for a plain majority.
    pub cutoff: Vec<f64>,
    pub sampling: Sampling,
    /// Whether a resampled fit also reports the importance of its columns.
    pub ranks: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cuts {
    Best,
    /// The best of this many random cuts of each column.
    Random(usize),
}

#[derive(Debug, Clone)]
pub enum ClassWeights {
    Equal,
    /// Rows are reweighted so that the classes have these shares.
    Priors(Vec<f64>),
    /// Each class's term of the Gini index, and its votes in a leaf, are multiplied by these.
    Costs(Vec<f64>),
}

/// How the rows of each tree are drawn. Case weights are probabilities of being drawn.
#[derive(Debug, Clone)]
pub struct Sampling {
    pub replace: bool,
    /// One size, or one for each stratum.
    pub sizes: Vec<f64>,
    pub unit: SizeUnit,
    /// Each row's stratum, if not its class.
    pub strata: Option<Vec<u32>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SizeUnit {
    Rows,
    /// A share of all training rows.
    ShareRoundedUp,
    ShareRoundedDown,
}

impl SizeUnit {
    pub fn rows(self, size: f64, training_rows: usize) -> usize {
        match self {
            Self::Rows => size as usize,
            Self::ShareRoundedUp => (size * training_rows as f64).ceil() as usize,
            Self::ShareRoundedDown => (size * training_rows as f64) as usize,
        }
    }
}
