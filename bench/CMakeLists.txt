add_executable(hetcast-fit-catalogue catalogue_fit/corpus.cpp catalogue_fit/main.cpp catalogue_fit/relatives.cpp)
target_link_libraries(hetcast-fit-catalogue PRIVATE hetcast::api)
