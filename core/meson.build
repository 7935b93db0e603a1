subdir('emulator')
subdir('exchange')
