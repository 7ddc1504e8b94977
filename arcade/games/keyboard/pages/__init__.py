"""The screens of the keyboard."""
