# The examples see only what an installed libjumpfit offers.
