"""Learning classes from a few pictures: senses, the classifier, profiles and the gesture gate."""
