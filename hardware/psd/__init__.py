"""The PSD motion-capture rig: its wire format, driver, simulation and firmware."""
