cmake_minimum_required(VERSION 3.16)
project(enfilade_examples LANGUAGES C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
add_subdirectory(.. enfilade)

add_executable(fight_c fight.c)
target_link_libraries(fight_c PRIVATE enfilade::static)

add_executable(fight_cpp fight.cpp)
target_link_libraries(fight_cpp PRIVATE enfilade::shared)

add_executable(fire_task fire_task.cpp)
target_link_libraries(fire_task PRIVATE enfilade::shared)

add_executable(loot loot.cpp)
target_link_libraries(loot PRIVATE enfilade::shared)
