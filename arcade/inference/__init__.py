"""The scheduler, the back ends and the model store."""
