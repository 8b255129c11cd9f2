"""The jobs users ask for, from files to files. The command line is a thin layer over these."""
