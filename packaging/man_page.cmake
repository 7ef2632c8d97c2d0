# Turns the command's --help texts into a man page.
# Usage: cmake -DMOTE=COMMAND -DOUTPUT=FILE -P man_page.cmake

function(read_output result)
  execute_process(COMMAND ${MOTE} ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Help has paragraphs, a usage line, indented "TERM  meaning" rows, and indented examples.
function(to_roff result text)
  string(REPLACE "\\" "\\e" text "\n${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "," ",\\:" text "${text}") # a long list may break after any comma
  string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" text "${text}")
  string(REGEX REPLACE "\nUsage: ([^\n]*)" "\n\\\\fB\\1\\\\fR" text "${text}")
  string(REGEX REPLACE "\n +([^ \n]+( [^ \n]+)*)  +([^\n]*)" "\n.TP\n\\\\fB\\1\\\\fR\n\\\\&\\3"
    text "${text}")
  string(REGEX REPLACE "\n +([^\n]*)" "\n.RS 2\n\\\\&\\1\n.RE" text "${text}")
  string(REPLACE "\n\n" "\n.PP\n" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

read_output(version --version)
string(STRIP "${version}" version)
read_output(overview --help)
to_roff(description "${overview}")
set(page ".TH MOTE 1 \"\" \"${version}\"
.ad l
.nh
.SH NAME
mote \\- play particle effects, and bake them to pictures and video
.SH SYNOPSIS
\\fBmote\\fR \\fICOMMAND\\fR [\\fIARGUMENTS\\fR]
.SH DESCRIPTION${description}.SH COMMANDS
")

# A summary starts with a capital, which leaves out the commands that this build lacks.
string(REGEX MATCHALL "\n  [a-z]+  +[A-Z]" commands "${overview}")
list(TRANSFORM commands REPLACE "[^a-z]" "")
foreach(command ${commands})
  read_output(help ${command} --help)
  to_roff(section "${help}")
  string(APPEND page ".SS mote ${command}${section}")
endforeach()

file(WRITE ${OUTPUT} "${page}.SH EXIT STATUS
0 for success, 1 for bad input or a failure, 2 for bad usage.
")
