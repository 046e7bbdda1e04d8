template:
  bootstrap: 5

# Each help page is named once: tools/check-docs.R sees to that.
reference:
  - title: Splitting data
    contents: [createDataPartition, createFolds, createGroupFolds, createTimeSlices, compareSplits]
  - title: Training and tuning
    contents:
      - train
      - trainControl
      - nestedTrain
      - best
      - predict.train
      - print.caretrs_train
      - update.caretrs_train
      - learning_curve_dat
  - title: Models
    contents:
      - modelLookup
      - caretrs-trees
      - native-learners
      - avNNet
      - knn3
      - knn3Train
      - predict.caretrs_knn3
  - title: Pre-processing
    contents:
      - preProcess
      - BoxCoxTrans
      - spatialSign
      - nearZeroVar
      - findCorrelation
      - findLinearCombos
      - dummyVars
      - downSample
  - title: Metrics and curves
    contents:
      - confusionMatrix
      - confusionMatrix.train
      - print.caretrs_confusionMatrix
      - postResample
      - RMSE
      - sensitivity
      - multiLabelSummary
      - rocCurve
      - bestThreshold
      - thresholder
      - lift
  - title: Comparing models
    contents:
      - resamples
      - compare_models
      - cluster
      - correctedTTest
      - tTest5x2cv
      - wilcoxonTest
      - friedmanTest
      - mcnemarTest
      - cochranTest
      - delongTest
  - title: Importance and feature selection
    contents:
      - varImp
      - filterVarImp
      - predictors
      - rfe
      - rfeControl
      - rfe_functions
      - rfe_methods
      - sbf
      - sbf_functions
  - title: Plots and reports
    contents:
      - plot.caretrs_train
      - histogram.caretrs_train
      - resamples-plots
      - plot.caretrs_confusionMatrix
      - plot.caretrs_curve
      - plot.caretrs_lift
      - panel.lift
      - plot.caretrs_varImp
      - featurePlot
      - extractPrediction
      - plotObsVsPred
      - caretTheme
      - caretrs-reports
  - title: Simulated data
    contents: [twoClassSim]
  - title: Options and limits
    contents: [caretrs-package]
