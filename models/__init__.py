"""The networks that ship with the arcade, their cards, and the manifest of all networks."""
