cmake_minimum_required(VERSION 3.16)
project(game CXX)
set(CMAKE_CXX_STANDARD 11)

find_package(swathe 0.2 REQUIRED)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE swathe::swathe)

add_executable(game_static game.cpp)
target_link_libraries(game_static PRIVATE swathe::static)
