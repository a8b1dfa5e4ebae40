#define BOOST_TEST_MODULE reme
#include <boost/test/unit_test.hpp>
