inarow_add_subdirectories(connection console load gomocup match)
