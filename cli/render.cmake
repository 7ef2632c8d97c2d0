mote_add_command(render SOURCES render.c render_readers.c LIBRARIES mote_export)
