emulator_sources = []
