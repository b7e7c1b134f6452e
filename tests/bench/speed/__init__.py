"""The speed benchmark: every public job, through each interface, beside its fastest peer."""
