mote_add_command(import SOURCES import.c LIBRARIES mote_import mote_export)
