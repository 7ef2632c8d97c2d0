mote_add_command(render SOURCES render.c render_readers.c render_request.c LIBRARIES mote_export)
