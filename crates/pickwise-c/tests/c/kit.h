// What the C tests share.
#ifndef KIT_H
#define KIT_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pickwise.h"

#define CHECK(claim) check(claim, #claim, __FILE__, __LINE__)
#define OK(call) CHECK((call) == PW_STATUS_OK)
#define NEAR(value, expected) CHECK(fabs((value) - (expected)) < 1e-6)
#define REFUSED(call, status, words) CHECK((call) == PW_STATUS_##status && strstr(pw_last_error(), words))

void check(int holds, const char *claim, const char *file, int line);

// Along -z from the origin.
extern const PwAim AHEAD;

// Spheres of radius 0.5: id 1 at (1, 0, -10), id 2 at (0.4, 0, -40) where AHEAD touches it, and id 3 at (0, 3, -10).
PwScene *three_spheres(void);

// At the origin, looking along -z, 800 by 600. A unit is 30 pixels at a depth of 10.
PwCamera *lens(void);

// The id of the best hit, or -1.
int best(const PwScene *scene, const PwAim *aim, const PwRule *rule, const PwFilter *filter);

void test_boundary(void);
void test_defaults(void);
void test_drawn(void);
void test_over_time(void);
void test_picks(void);
void test_play(void);
void test_scans(void);
void test_sight(void);

#endif
