"""An input on another machine, and the protocol that `gambol serve` speaks."""
