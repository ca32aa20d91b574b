/* With -mlong-double-64, this makes x86's long double a double, as it is on Apple's processors. The
 * C library's functions for it would still expect the wider type. */
#pragma redefine_extname acosl acos
#pragma redefine_extname cabsl cabs
#pragma redefine_extname cosl cos
#pragma redefine_extname fabsl fabs
#pragma redefine_extname fmaxl fmax
#pragma redefine_extname fmodl fmod
#pragma redefine_extname sinl sin
#pragma redefine_extname sqrtl sqrt
