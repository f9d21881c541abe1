"""The seeded generator that draws every picture under assets/."""
