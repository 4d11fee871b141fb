add_library(util util.c)
