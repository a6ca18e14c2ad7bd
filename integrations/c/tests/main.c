// The tests of the C library. The argument is the path of flag.gltf.
#include "check.h"

int main(int count, char **arguments) {
    EXPECT(count == 2 && *swathe_last_error() == 0);
    EXPECT(swathe_version() == SWATHE_VERSION && strcmp(swathe_version_string(), SWATHE_VERSION_STRING) == 0);
    test_boundary();
    test_passes();
    test_layouts();
    test_structures();
    test_animation(arguments[1]);
    puts("the C tests passed");
    return 0;
}
