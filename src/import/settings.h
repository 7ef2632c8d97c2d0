// The containers of foreign settings, each read into the tree that JSON gives. NULL on failure.
#ifndef MOTE_IMPORT_SETTINGS_H
#define MOTE_IMPORT_SETTINGS_H

#include "import/importer.h"

// An XML property list or a .pex file, as one flat object with the property list's keys.
const mote_json *mote_read_xml_settings(mote_importer *importer, mote_container *container);
const mote_json *mote_read_binary_plist(mote_importer *importer);
// JSON, or an object as JavaScript source spells it, with bare keys and single quotes.
const mote_json *mote_read_script_object(mote_importer *importer);

// Adds a member to a flat object, for the caller to fill. NULL on failure.
mote_json *mote_add_setting(mote_importer *importer, mote_json *object, const char *key,
                            size_t offset);

#endif
