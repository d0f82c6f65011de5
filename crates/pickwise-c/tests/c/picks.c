// Rules, filters, strided arrays, clouds and regions.
#include "kit.h"

static double veto(void *id, const PwHit *hit) { return hit->id != *(uint64_t *)id; }

static void rules_and_filters(void) {
    PwScene *scene = three_spheres();
    PwCamera *camera = lens();
    PwAim above = {.camera = camera, .pixel = {400, 205}};
    PwRule rule;
    PwHit hits[4];
    size_t count;
    OK(pw_scene_pick(scene, &AHEAD, NULL, NULL, hits, 4, &count));
    CHECK(count == 2 && hits[0].id == 2 && hits[0].has_touch && hits[1].id == 1 && !hits[1].has_touch);
    NEAR(hits[0].touch, 39.7);
    // With no rule, a ray forgives ten degrees and a pixel does not.
    CHECK(best(scene, &(PwAim){.camera = camera, .pixel = {350, 300}}, NULL, NULL) == -1);
    CHECK(best(scene, &(PwAim){.ray = {.dir = {-50, 0, -300}}}, NULL, NULL) > 0);
    OK(pw_rule_init(&rule, sizeof rule, PW_RULE_KIND_ANGLE));
    OK(pw_scene_pick(scene, &AHEAD, &rule, NULL, hits, 4, &count));
    NEAR(hits[1].score, atan(0.1) * sqrt(101));
    for (PwRuleKind kind = PW_RULE_KIND_ANGLE; kind <= PW_RULE_KIND_SURFACE; kind++) {
        OK(pw_rule_init(&rule, sizeof rule, kind));
        CHECK(best(scene, &above, &rule, NULL) == 3);
    }

    PwFilter filter;
    uint64_t unwanted = 2;
    OK(pw_filter_init(&filter, sizeof filter));
    filter.adjust = veto;
    filter.adjust_context = &unwanted;
    CHECK(best(scene, &AHEAD, NULL, &filter) == 1);
    PwCandidate reasons[6];
    PwWork work;
    OK(pw_scene_explain(scene, &AHEAD, NULL, &filter, 3, &work, reasons, 6, &count));
    CHECK(count == 3 && reasons[1].id == 2 && reasons[1].outcome == PW_OUTCOME_VETOED && work.scored > 0);

    PwRay ray;
    OK(pw_camera_ray(camera, &(PwVec2){700, 300}, &ray));
    NEAR(ray.dir.x, sqrt(0.5));
    OK(pw_camera_free(camera));
    OK(pw_scene_free(scene));
}

// The block ends with the last z, so that valgrind sees any read of a whole last stride.
static void positions_at(size_t offset, uint32_t stride) {
    const float positions[3][3] = {{50, 0, -10}, {60, 0, -10}, {0, 0, -7}};
    const uint64_t ids[] = {1, 2, 3};
    char *block = malloc(offset + 2 * stride + sizeof positions[0]);
    for (int i = 0; i < 3; i++) {
        memcpy(block + offset + i * stride, positions[i], sizeof positions[i]);
    }
    PwPoints points = {block + offset, 3, stride, PW_SCALAR_FLOAT};
    PwScene *scene = three_spheres();
    OK(pw_scene_set_positions(scene, ids, 3, &points));
    CHECK(best(scene, &AHEAD, NULL, NULL) == 3);

    const uint64_t reordered[] = {3, 1, 2};
    PwBatch *batch;
    OK(pw_batch_new(reordered, 3, &batch));
    OK(pw_scene_move_batch(scene, batch, &points));
    OK(pw_batch_free(batch));
    CHECK(best(scene, &AHEAD, NULL, NULL) == 2);

    PwParticles particles;
    PwHit hit;
    size_t count;
    OK(pw_particles_init(&particles, sizeof particles));
    particles.points = points;
    particles.radius = 1;
    OK(pw_particles_pick(&particles, &AHEAD, NULL, NULL, &hit, 1, &count));
    CHECK(count == 1 && hit.has_index && hit.index == 2);
    NEAR(hit.touch, 6);
    OK(pw_scene_free(scene));
    free(block);
}

static PwBool note_progress(void *last, double done) {
    *(double *)last = done;
    return 1;
}

static void a_cloud_outlives_its_handle(void) {
    // A grid of 100 by 100 points, 0.1 apart. Point 5050 is straight ahead.
    PwVec3 *grid = malloc(10000 * sizeof *grid);
    for (int i = 0; i < 10000; i++) {
        grid[i] = (PwVec3){(i % 100 - 50) * 0.1, (i / 100 - 50) * 0.1, -10};
    }
    PwCloudOptions options;
    PwCloud *cloud;
    PwScene *scene;
    double done = 0;
    OK(pw_cloud_options_init(&options, sizeof options));
    options.progress = note_progress;
    options.progress_context = &done;
    OK(pw_cloud_new(&(PwPoints){grid, 10000, 0, PW_SCALAR_DOUBLE}, &options, &cloud));
    NEAR(done, 1);
    free(grid);
    OK(pw_scene_new(&scene));
    OK(pw_scene_insert_cloud(scene, 9, cloud, NULL));
    OK(pw_cloud_free(cloud));

    PwHit hit;
    size_t count;
    OK(pw_scene_pick(scene, &AHEAD, NULL, NULL, &hit, 1, &count));
    CHECK(count == 1 && hit.id == 9 && hit.index == 5050);

    PwCamera *camera = lens();
    PwRegion region;
    PwSelected *selected = malloc(2 * sizeof *selected);
    OK(pw_region_init(&region, sizeof region));
    region.kind = PW_REGION_KIND_RECTANGLE;
    region.from = (PwVec2){396, 296};
    region.to = (PwVec2){404, 304};
    REFUSED(pw_scene_select(scene, camera, &region, NULL, selected, 2, &count), SHORT_BUFFER, "there are 9");
    CHECK(count == 9 && selected[0].index == 4949 && selected[1].index == 4950);
    uint64_t mask[157], total;
    OK(pw_scene_select_mask(scene, camera, &region, NULL, 9, &total, mask, 157, &count));
    CHECK(total == 9 && count == 157 && (mask[5050 / 64] >> 5050 % 64 & 1));
    free(selected);
    OK(pw_camera_free(camera));
    OK(pw_scene_free(scene));
}

// The array ends with the last matrix, so that valgrind sees any read of a whole last stride.
static void attached_targets_follow_their_objects(void) {
    const PwMatrix still = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    const float grown[16] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, -2, -5, 1};
    PwScene *scene = three_spheres();
    PwTarget head;
    OK(pw_target_init(&head, sizeof head));
    head.shape = PW_SHAPE_SPHERE;
    head.at.y = 1;
    head.radius = 0.25;
    OK(pw_scene_attach(scene, 7, &head, &still));

    char *objects = calloc(70 + sizeof grown, 1);
    memcpy(objects, grown, sizeof grown);
    memcpy(objects + 70, grown, sizeof grown);
    const PwMatrices transforms = {objects, 2, 70, PW_SCALAR_FLOAT};
    PwBool refused[2];
    REFUSED(pw_scene_set_transforms(scene, (uint64_t[]){99, 7}, &transforms, refused), UNKNOWN_ID, "99");
    CHECK(refused[0] && !refused[1] && best(scene, &AHEAD, NULL, NULL) == 7);
    OK(pw_scene_target(scene, 7, &head, sizeof head));
    NEAR(head.radius, 0.5);
    OK(pw_scene_set_transforms(scene, (uint64_t[]){7}, &(PwMatrices){&still, 1, 0, PW_SCALAR_DOUBLE}, NULL));
    CHECK(best(scene, &AHEAD, NULL, NULL) == 2);
    free(objects);
    OK(pw_scene_free(scene));
}

void test_picks(void) {
    attached_targets_follow_their_objects();
    rules_and_filters();
    positions_at(0, 12);
    positions_at(4, 32);
    positions_at(1, 15);
    a_cloud_outlives_its_handle();
}
