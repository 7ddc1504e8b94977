"""The screens. Each takes callbacks for where it leads; `game.py` joins them up."""
