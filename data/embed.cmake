# Writes OUTPUT, a C++ file that holds every YAML file below this folder.
file(GLOB_RECURSE files RELATIVE "${CMAKE_CURRENT_LIST_DIR}" "${CMAKE_CURRENT_LIST_DIR}/*.yaml")
set(entries "")
foreach(file IN LISTS files)
  cmake_path(GET file PARENT_PATH folder)
  cmake_path(GET file STEM LAST_ONLY name)
  file(READ "${CMAKE_CURRENT_LIST_DIR}/${file}" text)
  string(APPEND entries "{\"${folder}\", \"${name}\", R\"yaml(${text})yaml\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"data/embedded.hpp\"
std::span<const hetcast::EmbeddedFile> hetcast::embedded_files() {
  static constexpr EmbeddedFile files[] = {\n${entries}};
  return files;
}
")
