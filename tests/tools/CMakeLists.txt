inarow_test(train_test SOURCES train_test.cpp LINK inarow_training)
