"""Boxing: three opponents and a coach, met with the head and both fists."""
