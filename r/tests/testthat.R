testthat::test_check("jumpfit")
