"""How the fight looks: characters painted from curves, their skeleton and poses, the stages and the effects."""
