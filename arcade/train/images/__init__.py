"""The recipe for small pictures of any kind."""
