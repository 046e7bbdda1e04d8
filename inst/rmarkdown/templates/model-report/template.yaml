name: Model Report
description: >
  Splits the data, compares two classifiers on the same resamples, and reports
  how the better one does on the test set.
create_dir: false
