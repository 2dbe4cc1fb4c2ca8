target_sources(bouncelab_core PRIVATE
    bounce_path.cpp
    bounce_search.cpp
    cells.cpp
    columns.cpp
    curve_fit.cpp
    fit.cpp
    floor_fit.cpp
    impact_fit.cpp
    least_squares.cpp
    measurement.cpp
    options.cpp
    rows.cpp
    spring_fit.cpp
    table.cpp
    table_numbers.cpp
    units.cpp
)
