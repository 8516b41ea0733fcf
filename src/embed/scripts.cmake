# Writes OUTPUT, the C file that defines latch_scripts from the Lua files under ROOT.

file(GLOB_RECURSE paths RELATIVE ${ROOT} ${ROOT}/*.lua)
foreach(path IN LISTS paths)
  string(REGEX REPLACE "(/init)?\\.lua$" "" module ${path})
  string(REPLACE "/" "." module ${module})
  string(MAKE_C_IDENTIFIER ${path} array)
  # Numbers, since compilers limit the length of a string literal.
  file(READ ${ROOT}/${path} text HEX)
  string(REGEX REPLACE "(..)" "0x\\1," text "${text}")
  string(REPLACE "0x0a," "0x0a,\n" text "${text}")
  string(APPEND arrays "static const unsigned char ${array}[] = {\n${text}0};\n")
  string(APPEND rows "  {\"${module}\", \"@${path}\", ${array}, sizeof ${array} - 1},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"embed/scripts.h\"\n${arrays}"
  "const latch_script latch_scripts[] = {\n${rows}  {NULL, NULL, NULL, 0}};\n")
