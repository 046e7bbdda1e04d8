template:
  bootstrap: 5

reference:
  - title: Splitting data
    contents: [starts_with("create"), compareSplits]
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
      - contains("knn3")
  - title: Pre-processing
    contents:
      - preProcess
      - BoxCoxTrans
      - spatialSign
      - nearZeroVar
      - starts_with("find")
      - dummyVars
      - downSample
  - title: Metrics and curves
    contents:
      - contains("confusionMatrix")
      - postResample
      - RMSE
      - sensitivity
      - multiLabelSummary
      - rocCurve
      - bestThreshold
      - thresholder
      - caretrs-reports
      - contains("lift")
  - title: Comparing models
    contents: [starts_with("resamples"), compare_models, cluster, contains("Test")]
  - title: Importance and feature selection
    contents: [contains("varImp"), filterVarImp, predictors, starts_with("rfe"), starts_with("sbf")]
  - title: Plots and simulated data
    contents:
      - starts_with("plot")
      - histogram.caretrs_train
      - featurePlot
      - extractPrediction
      - caretTheme
      - twoClassSim
