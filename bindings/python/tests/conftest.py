import signal

# A shell's background job ignores Ctrl-C, and would pass that on to the command.
signal.signal(signal.SIGINT, signal.default_int_handler)
