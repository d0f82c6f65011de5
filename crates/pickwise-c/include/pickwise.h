// pickwise: what the user meant to pick, and who can see what.
// Generated from crates/pickwise-c/src by `scripts/generate`. Do not edit.
//
// Units. Positions are in any unit and either handedness, angles in degrees and times in seconds. Pixels run right and
// down from the window's top left corner. Matrices are column-major. INFINITY stands for "no limit".
//
// Errors. A call that can fail returns a PwStatus, and pw_last_error() says why. A refused call changes nothing. A
// pointer may be NULL only where its comment says so, or where its count is 0.
//
// Settings. A struct that begins with `struct_size` gets its defaults from its `_init` function, which takes the
// struct's `sizeof`. Start any other struct that you fill in from zero, and set its fields by name.
//
// Releases. Structs gain fields, so compile your program again for each release: one that was built against another
// PW_ABI_VERSION fails to link or load. An enum can gain values, so pass over an event or a reason that you do not know.
//
// Lists. A list goes into the caller's array of `capacity` items, and `*count` gets the length of the whole list. If
// that is more than `capacity`, the array is filled with the first items and the status is PW_STATUS_SHORT_BUFFER.
// So NULL and 0 ask for the length.
//
// Memory. The library keeps no pointer to the caller's memory after a call. Free each handle once, in any order.
//
// Threads. Any thread may use any handle. Any number of calls that take a handle as `const` may run at once; a call
// that takes it without `const` needs it alone. A call that would break this rule, from another thread or from inside
// a callback, does not wait: it gets PW_STATUS_BUSY. Only `_free` must never race with another thread's call.
//
// Callbacks run on the calling thread, before the call returns. They may query the scene. They must not throw or
// longjmp.

#ifndef PICKWISE_H
#define PICKWISE_H

#include <stddef.h>
#include <stdint.h>

// The revision of this header. A program links only with a library of the same revision.
#define PW_ABI_VERSION 2

// These carry the revision, so that a program built against another cannot start.
#define pw_assist_new pw_assist_new_v2
#define pw_lead pw_lead_v2
#define pw_awareness_new pw_awareness_new_v2
#define pw_camera_new pw_camera_new_v2
#define pw_mesh_new pw_mesh_new_v2
#define pw_mesh_new_cuboid pw_mesh_new_cuboid_v2
#define pw_particles_pick pw_particles_pick_v2
#define pw_pointer_new pw_pointer_new_v2
#define pw_scene_new pw_scene_new_v2
#define pw_batch_new pw_batch_new_v2
#define pw_cloud_new pw_cloud_new_v2
#define pw_cloud_open pw_cloud_open_v2
#define pw_cloud_from_bytes pw_cloud_from_bytes_v2
#define pw_targeter_new pw_targeter_new_v2

// How a call went. After anything but `PW_STATUS_OK`, `pw_last_error` has the reason.
enum PwStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It worked.
    PW_STATUS_OK = 0,
    // A value is outside what its field allows.
    PW_STATUS_INVALID = 1,
    // A pointer that is needed is NULL.
    PW_STATUS_NULL = 2,
    // The list is longer than the array. The array holds its first items, and the count is that of all.
    PW_STATUS_SHORT_BUFFER = 3,
    // Something already has this id.
    PW_STATUS_ID_TAKEN = 4,
    // Nothing of the kind that the call needs has this id.
    PW_STATUS_UNKNOWN_ID = 5,
    // The progress callback stopped the build.
    PW_STATUS_CANCELLED = 6,
    // Another call is using the handle, on another thread or further up this one.
    PW_STATUS_BUSY = 7,
    // A fault in the library. A handle that was being changed can now only be freed.
    PW_STATUS_PANIC = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwStatus PwStatus;
#else
typedef uint32_t PwStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How much of a target has to be in view.
enum PwTest
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Its centre, which takes one cast.
    PW_TEST_CENTRE = 0,
    // Any part of its shape, which takes a cast for each sample point and tells how much shows.
    PW_TEST_SHAPE = 1,
    // Any part, but casts stop at the first point that shows, so exposure is not measured.
    PW_TEST_ANY = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwTest PwTest;
#else
typedef uint32_t PwTest;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A change of stage.
enum PwAwarenessEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The meter of an unaware observer has filled to `notice_at`.
    PW_AWARENESS_EVENT_KIND_NOTICED = 0,
    // The meter is full.
    PW_AWARENESS_EVENT_KIND_SPOTTED = 1,
    // The meter for a spotted owner has drained to `lose_at`: time to search.
    PW_AWARENESS_EVENT_KIND_LOST = 2,
    // The meter is empty again: time to go back to the patrol.
    PW_AWARENESS_EVENT_KIND_FORGOTTEN = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwAwarenessEventKind PwAwarenessEventKind;
#else
typedef uint32_t PwAwarenessEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an observer makes of an owner.
enum PwStage
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nothing has caught the eye yet.
    PW_STAGE_UNAWARE = 0,
    // Suspicious, or searching for someone who was lost.
    PW_STAGE_NOTICED = 1,
    // Certain.
    PW_STAGE_SPOTTED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwStage PwStage;
#else
typedef uint32_t PwStage;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a projection matrix maps the near and the far plane to.
enum PwDepth
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // As in OpenGL, WebGL and Unity's scripts.
    PW_DEPTH_MINUS_ONE_TO_ONE = 0,
    // As in Direct3D, Metal and WebGPU.
    PW_DEPTH_ZERO_TO_ONE = 1,
    // Reversed depth.
    PW_DEPTH_ONE_TO_ZERO = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwDepth PwDepth;
#else
typedef uint32_t PwDepth;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The type of a coordinate.
enum PwScalar
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // 32 bits.
    PW_SCALAR_FLOAT = 0,
    // 64 bits.
    PW_SCALAR_DOUBLE = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwScalar PwScalar;
#else
typedef uint32_t PwScalar;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How candidates are scored. The lowest score wins.
enum PwRuleKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The angle from the ray, weighted by distance: for lasers, and most things in 3D.
    PW_RULE_KIND_ANGLE = 0,
    // The distance from the ray: for raw coordinates.
    PW_RULE_KIND_OFFSET = 1,
    // The exact ray cast.
    PW_RULE_KIND_RAY = 2,
    // Pixels to the centre on screen: for mice and fingers. It needs a camera.
    PW_RULE_KIND_SCREEN = 3,
    // The nearest point on screen of the frontmost surface: for scans. It needs a camera.
    PW_RULE_KIND_SURFACE = 4,
    // What shows and was most likely meant: for any scene. Things hide each other.
    PW_RULE_KIND_VISIBLE = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwRuleKind PwRuleKind;
#else
typedef uint32_t PwRuleKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The part of a shape that an angle is taken to.
enum PwMeasure
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Its centre.
    PW_MEASURE_CENTRE = 0,
    // Its nearest part, which suits things of very different sizes.
    PW_MEASURE_RIM = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwMeasure PwMeasure;
#else
typedef uint32_t PwMeasure;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a candidate fared.
enum PwOutcome
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It is the pick.
    PW_OUTCOME_PICKED = 0,
    // It qualifies, and another ranks higher.
    PW_OUTCOME_OUTSCORED = 1,
    // It has a score no worse than the pick's, but the pick is a direct hit that comes first.
    PW_OUTCOME_AFTER_DIRECT_HIT = 2,
    // It is disabled.
    PW_OUTCOME_DISABLED = 3,
    // It is on none of the filter's layers.
    PW_OUTCOME_OTHER_LAYER = 4,
    // The filter skips its id or its owner.
    PW_OUTCOME_SKIPPED = 5,
    // The filter does not keep its class.
    PW_OUTCOME_OTHER_CLASS = 6,
    // It is outside the filter's range.
    PW_OUTCOME_OUT_OF_RANGE = 7,
    // It is outside the filter's box or planes.
    PW_OUTCOME_CLIPPED = 8,
    // It is behind the ray's start or the near plane.
    PW_OUTCOME_BEHIND = 9,
    // It is beyond the far plane.
    PW_OUTCOME_PAST_FAR = 10,
    // It is further from the ray than the largest angle.
    PW_OUTCOME_OUTSIDE_CONE = 11,
    // It, or the pointer, is outside the viewport.
    PW_OUTCOME_OFF_SCREEN = 12,
    // The ray misses it, or the pointer is outside its zone.
    PW_OUTCOME_MISSED = 13,
    // A nearer surface lies in front of it.
    PW_OUTCOME_BEHIND_SURFACE = 14,
    // The caller's callback vetoed it.
    PW_OUTCOME_VETOED = 15,
    // Something hides it.
    PW_OUTCOME_HIDDEN = 16,
    // The filter's section cuts away all of it that is near the pointer.
    PW_OUTCOME_CUT_AWAY = 17,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwOutcome PwOutcome;
#else
typedef uint32_t PwOutcome;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The shape of a region.
enum PwRegionKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A lasso through `corners`, by the even-odd rule.
    PW_REGION_KIND_POLYGON = 0,
    // The upright rectangle between `from` and `to`.
    PW_REGION_KIND_RECTANGLE = 1,
    // The circle of `centre` and `radius`.
    PW_REGION_KIND_CIRCLE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwRegionKind PwRegionKind;
#else
typedef uint32_t PwRegionKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kind of place that a snap found.
enum PwSnapKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Where edges end or meet at an angle.
    PW_SNAP_KIND_VERTEX = 0,
    // Halfway between the two vertices of a straight edge.
    PW_SNAP_KIND_MIDPOINT = 1,
    // On a rim or a crease.
    PW_SNAP_KIND_EDGE = 2,
    // On the surface.
    PW_SNAP_KIND_FACE = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwSnapKind PwSnapKind;
#else
typedef uint32_t PwSnapKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A kind of pointing device, which stands for the settings and rules that suit it.
enum PwPointerPreset
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A tracked controller with a trigger.
    PW_POINTER_PRESET_LASER = 0,
    // A cursor that the user sees and places exactly: never smoothed or corrected.
    PW_POINTER_PRESET_MOUSE = 1,
    // A finger on a screen.
    PW_POINTER_PRESET_TOUCH = 2,
    // A bare hand that points with no cursor.
    PW_POINTER_PRESET_HAND = 3,
    // An eye tracker.
    PW_POINTER_PRESET_GAZE = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwPointerPreset PwPointerPreset;
#else
typedef uint32_t PwPointerPreset;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What happened to a thing under a pointer.
enum PwPointerEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It became the hover. A leave follows before the next enter.
    PW_POINTER_EVENT_KIND_ENTER = 0,
    // It is no longer the hover.
    PW_POINTER_EVENT_KIND_LEAVE = 1,
    // It was pressed. A release or a cancel follows before the next press.
    PW_POINTER_EVENT_KIND_PRESS = 2,
    // The press on it was let go, wherever the pointer is now.
    PW_POINTER_EVENT_KIND_RELEASE = 3,
    // It was pressed and released without a drag.
    PW_POINTER_EVENT_KIND_CLICK = 4,
    // The press on it became a drag. Sent once for a press.
    PW_POINTER_EVENT_KIND_DRAG = 5,
    // The press on it ended without a release: it is gone, tracking was lost, or another press began.
    PW_POINTER_EVENT_KIND_CANCEL = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwPointerEventKind PwPointerEventKind;
#else
typedef uint32_t PwPointerEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kinds of thing in a scene.
enum PwThing
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A shape at a place.
    PW_THING_TARGET = 0,
    // A placed cloud.
    PW_THING_CLOUD = 1,
    // A mesh that blocks sight.
    PW_THING_OCCLUDER = 2,
    // A mesh to pick.
    PW_THING_MESH = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwThing PwThing;
#else
typedef uint32_t PwThing;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The shape of a target, around its centre.
enum PwShape
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A bare point, which no ray touches.
    PW_SHAPE_POINT = 0,
    // A ball of `radius`.
    PW_SHAPE_SPHERE = 1,
    // A box of `half_extents` and `rotation`, which may be flat.
    PW_SHAPE_BOX = 2,
    // All that is within `radius` of the segment from `at - half_axis` to `at + half_axis`.
    PW_SHAPE_CAPSULE = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwShape PwShape;
#else
typedef uint32_t PwShape;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which faces of a mesh's triangles are there. The front is counter-clockwise, before the transform.
enum PwSides
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Both faces.
    PW_SIDES_BOTH = 0,
    // Only the front, as with back-face culling.
    PW_SIDES_FRONT = 1,
    // Only the back.
    PW_SIDES_BACK = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwSides PwSides;
#else
typedef uint32_t PwSides;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why an owner is not seen: the first test that it fails, for the part of it that gets furthest.
enum PwUnseen
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It is seen.
    PW_UNSEEN_NONE = 0,
    // It is disabled, on other layers, left out by the filter, or the observer itself.
    PW_UNSEEN_FILTERED = 1,
    // It is too far away for every cone, or for those that face it.
    PW_UNSEEN_OUT_OF_RANGE = 2,
    // It is near enough, but no cone faces it.
    PW_UNSEEN_OUTSIDE_CONE = 3,
    // It is in view, but behind something.
    PW_UNSEEN_HIDDEN = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwUnseen PwUnseen;
#else
typedef uint32_t PwUnseen;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What the player asks for. Every action but `use` first does all that an update does.
enum PwActionKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nothing: refreshes the list of those on screen, and keeps or loses the lock.
    PW_ACTION_KIND_UPDATE = 0,
    // The next target of the lap, or the best if there is no lap yet.
    PW_ACTION_KIND_NEXT = 1,
    // Back along the lap.
    PW_ACTION_KIND_PREVIOUS = 2,
    // One step left across the screen.
    PW_ACTION_KIND_LEFT = 3,
    // One step right across the screen.
    PW_ACTION_KIND_RIGHT = 4,
    // The position of `stick`. Send it every frame: a held stick makes one step.
    PW_ACTION_KIND_FLICK = 5,
    // A click at `pixel`.
    PW_ACTION_KIND_CLICK = 6,
    // Uses the target if it is eligible now. Otherwise it takes the best, and uses that.
    PW_ACTION_KIND_INTERACT = 7,
    // Drops the target.
    PW_ACTION_KIND_CLEAR = 8,
    // Takes the owner of `id`, on screen or not.
    PW_ACTION_KIND_SET = 9,
    // The eligible target nearest to the player, whatever its tier or zone.
    PW_ACTION_KIND_NEAREST = 10,
    // Uses what `pw_targeter_usable` gives for this frame's filter, and leaves the lock alone.
    PW_ACTION_KIND_USE = 11,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwActionKind PwActionKind;
#else
typedef uint32_t PwActionKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What happened in targeting.
enum PwTargetingEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // There was no target, and now there is one.
    PW_TARGETING_EVENT_KIND_ACQUIRED = 0,
    // One target took the place of another.
    PW_TARGETING_EVENT_KIND_CHANGED = 1,
    // The lock ended.
    PW_TARGETING_EVENT_KIND_LOST = 2,
    // The player used the target.
    PW_TARGETING_EVENT_KIND_INTERACTED = 3,
    // A thing joined the list of those on screen.
    PW_TARGETING_EVENT_KIND_ENTERED = 4,
    // A thing left the list of those on screen.
    PW_TARGETING_EVENT_KIND_EXITED = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwTargetingEventKind PwTargetingEventKind;
#else
typedef uint32_t PwTargetingEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a lock ended.
enum PwReason
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The event is not the end of a lock.
    PW_REASON_NONE = 0,
    // The player dropped it.
    PW_REASON_CLEARED = 1,
    // No part of it is in the scene any more.
    PW_REASON_REMOVED = 2,
    // It is disabled, or the filter leaves it out.
    PW_REASON_FILTERED = 3,
    // Its nearest part is outside the filter's range from the player.
    PW_REASON_OUT_OF_RANGE = 4,
    // No part of it is on screen.
    PW_REASON_OFF_SCREEN = 5,
    // Every part of it that is on screen is behind something.
    PW_REASON_HIDDEN = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwReason PwReason;
#else
typedef uint32_t PwReason;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where sight lines start.
enum PwViewpoint
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // What the screen shows counts.
    PW_VIEWPOINT_CAMERA = 0,
    // What the player's character could see counts.
    PW_VIEWPOINT_PLAYER = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwViewpoint PwViewpoint;
#else
typedef uint32_t PwViewpoint;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A kind of game, which stands for the settings that suit it.
enum PwTargetingPreset
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // For action games: a target that is out of sight for 3 seconds is lost.
    PW_TARGETING_PRESET_LOCK_ON = 0,
    // For MMOs: a target that leaves the screen is kept, and scans wrap.
    PW_TARGETING_PRESET_MMO = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwTargetingPreset PwTargetingPreset;
#else
typedef uint32_t PwTargetingPreset;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kind of region that a zone is. A target is in it if any part touches it.
enum PwDetector
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A polygon on screen, of `anchor` and `corners`.
    PW_DETECTOR_POLYGON = 0,
    // What is within `range` of the player and, seen from above, within `half_angle` of the way that they face.
    PW_DETECTOR_VOLUME = 1,
    // Whatever the frame's `detector` accepts for `key`.
    PW_DETECTOR_CUSTOM = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwDetector PwDetector;
#else
typedef uint32_t PwDetector;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Who comes first within a zone.
enum PwOrder
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The nearest to the player.
    PW_ORDER_DISTANCE = 0,
    // The nearest to the centre of the screen.
    PW_ORDER_CENTRE = 1,
    // The highest by the frame's `priority`.
    PW_ORDER_PRIORITY = 2,
    // The furthest left on screen.
    PW_ORDER_LEFT_TO_RIGHT = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwOrder PwOrder;
#else
typedef uint32_t PwOrder;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a zone's polygon is fixed to.
enum PwAnchor
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The viewport's top left corner.
    PW_ANCHOR_SCREEN = 0,
    // The frame's cursor, or the centre of the viewport without one.
    PW_ANCHOR_CURSOR = 1,
    // The player's place on screen.
    PW_ANCHOR_PLAYER = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwAnchor PwAnchor;
#else
typedef uint32_t PwAnchor;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One of a targeter's two lists of zones.
enum PwStrategy
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The zones of `next` and `previous`.
    PW_STRATEGY_TAB = 0,
    // The zones of `left` and `right`.
    PW_STRATEGY_SCAN = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum PwStrategy PwStrategy;
#else
typedef uint32_t PwStrategy;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One player's aim assist.
typedef struct PwAssist PwAssist;

// The meters of any number of observers, each for every owner that it has seen lately.
typedef struct PwAwareness PwAwareness;

// A list of targets' ids to keep from frame to frame, for `pw_scene_move_batch`.
typedef struct PwBatch PwBatch;

// A view of the world. Make one, and set it again whenever the engine's camera moves.
typedef struct PwCamera PwCamera;

// Bare positions with their index. It never changes, and any number of scenes can share it.
typedef struct PwCloud PwCloud;

// Triangles with their index. It never changes, and any number of a scene's meshes and occluders can share it.
typedef struct PwMesh PwMesh;

// Turns one device's samples into hover, press and release. Times are seconds on any clock, and may repeat but not
// run backwards. Wherever a function gives a `PwPointerReport`, that may be NULL.
typedef struct PwPointer PwPointer;

// Everything that can be picked, targeted or seen. The next query sees each edit. Targets, clouds and meshes share one
// set of ids, and occluders have their own.
typedef struct PwScene PwScene;

// One player's target.
typedef struct PwTargeter PwTargeter;

// 0 for false, and anything else for true. Results are 0 or 1.
typedef uint32_t PwBool;

// How much aim assist helps. `slowdown`, `follow`, `bend` and `snap` are at full strength, and `strength` scales them.
typedef struct PwAssistSettings {
    // Set by `pw_assist_settings_init`.
    uint32_t struct_size;
    // Whether the world is left-handed, as Unity's and Unreal's are. That decides which way is right.
    PwBool left_handed;
    // What the player's menu sets, from 0 for no help to 1 for the most.
    double strength;
    // How near the crosshair must be to a part of a target that shows, in degrees up to 45.
    double reach;
    // The share of the stick's turn that is taken away over a target, up to 0.9.
    double slowdown;
    // The share of a target's motion that is added to a stick that goes with it. Other input gets half as much.
    double follow;
    // The most degrees by which a shot is bent to hit.
    double bend;
    // The most degrees from which the aim snaps to a target on aiming down sights. 0 turns that off.
    double snap;
} PwAssistSettings;

// A point or a direction.
typedef struct PwVec3 {
    // Along the x axis.
    double x;
    // Along the y axis.
    double y;
    // Along the z axis.
    double z;
} PwVec3;

// A half-line.
typedef struct PwRay {
    // Where it starts.
    struct PwVec3 from;
    // Which way it goes: of any length but zero, and of length one in a result.
    struct PwVec3 dir;
} PwRay;

// A pixel, or a direction on screen.
typedef struct PwVec2 {
    // To the right.
    double x;
    // Down, unless the field says otherwise.
    double y;
} PwVec2;

// One frame of a player's input.
typedef struct PwAssistInput {
    // Set by `pw_assist_input_init`.
    uint32_t struct_size;
    // Whether the player walks, which counts as input while the aiming stick rests.
    PwBool moving;
    // Whether the player aims down sights. The frame in which that starts may snap.
    PwBool aiming;
    // Whether `player` is given.
    PwBool has_player;
    // Seconds on any clock that never runs backwards.
    double time;
    // From the camera through the crosshair.
    struct PwRay ray;
    // What the stick asks for after its dead zone, in degrees a second: x is yaw to the right, and y is pitch up.
    struct PwVec2 turn;
    // Where the player stands, for a third-person camera. Without it, the ray's start.
    struct PwVec3 player;
} PwAssistInput;

// A box along the axes.
typedef struct PwBounds {
    // The least corner.
    struct PwVec3 min;
    // The greatest corner.
    struct PwVec3 max;
} PwBounds;

// The side of a plane where a*x + b*y + c*z + d >= 0.
typedef struct PwPlane {
    // The normal along x.
    double a;
    // The normal along y.
    double b;
    // The normal along z.
    double c;
    // The offset.
    double d;
} PwPlane;

// A target, a mesh or one point of a cloud, with its score.
typedef struct PwHit {
    // The id of the target, the mesh or the cloud.
    uint64_t id;
    // Its owner, which is its own id unless it was given another.
    uint64_t owner;
    // On a mesh, and under the visible rule, the place on the surface. Otherwise the centre, which for a capsule is the
    // point of its axis nearest the ray.
    struct PwVec3 at;
    // From the ray's start to `at`.
    double distance;
    // The lowest wins. Infinite for a shape whose centre has no place on screen.
    double score;
    // How far along the ray it first meets the thing, if it does: 0 from inside.
    double touch;
    // On a mesh, and under the visible rule, the device pixels from the pointer to `at`.
    double gap;
    // On a mesh, the share that each of the triangle's three corners has in `at`.
    struct PwVec3 barycentric;
    // On a surface, its unit normal in the world, on the side that is seen.
    struct PwVec3 normal;
    // For a cloud or particles, the point's position in the caller's array.
    uint32_t index;
    // On a mesh, the triangle's position in the caller's array.
    uint32_t triangle;
    // Whether `index` is given.
    PwBool has_index;
    // Whether `touch` is given.
    PwBool has_touch;
    // Whether `gap` is given.
    PwBool has_gap;
    // Whether `triangle` is given.
    PwBool has_triangle;
    // Whether `barycentric` is given.
    PwBool has_barycentric;
    // Whether `normal` is given.
    PwBool has_normal;
} PwHit;

// The caller's own rule: 0 vetoes a candidate, 1 leaves it alone, and any other boost divides its score. It is asked
// only about candidates that might win, and perhaps more than once about one.
typedef double (*PwAdjustFn)(void *context, const struct PwHit *hit);

// One question to a game's own physics: is the way between these points clear?
typedef struct PwSightline {
    // The eye.
    struct PwVec3 from;
    // The point looked at, which lies inside the thing.
    struct PwVec3 to;
    // The owner of the thing looked at, whose colliders must not block. None for the outline of a cone.
    uint64_t owner;
    // The owner who is looking, if the query names one, whose colliders must not block either.
    uint64_t observer;
    // The query's mask of what blocks, for the callback to read as it likes.
    uint32_t blockers;
    // Whether `owner` is given.
    PwBool has_owner;
    // Whether `observer` is given.
    PwBool has_observer;
} PwSightline;

// Says whether a line is clear.
typedef PwBool (*PwLineOfSightFn)(void *context, const struct PwSightline *line);

// Gives the share of sight that gets along a line, from 0 to 1.
typedef double (*PwTransmissionFn)(void *context, const struct PwSightline *line);

// Confines a query, inside the search, so that what it leaves out never hides anything else. Wherever a function
// takes one, NULL stands for the defaults.
typedef struct PwFilter {
    // Set by `pw_filter_init`.
    uint32_t struct_size;
    // Keeps what shares a layer bit with this. All bits by default.
    uint32_t layers;
    // Leaves out what the occluders on these layers hide. All bits by default, and 0 looks through walls.
    uint32_t blockers;
    // Whether sight adds `blockers` to a vision's own even when they are all bits. It always adds any other value.
    PwBool has_blockers;
    // Whether `within` is given.
    PwBool has_within;
    // The least distance from the ray's start to where the ray touches a shape, or else to its nearest part.
    double min_range;
    // The greatest such distance, which may be infinite.
    double max_range;
    // Keeps centres inside this box.
    struct PwBounds within;
    // The largest boost that `adjust` gives. A larger one counts as this.
    double max_boost;
    // Keeps centres on the inner side of all of these.
    const struct PwPlane *planes;
    // How many `planes` there are.
    size_t plane_count;
    // Section planes. What is outside any of them is not there: it is not picked, snapped to or selected, and hides
    // nothing.
    const struct PwPlane *clip;
    // How many planes `clip` has.
    size_t clip_count;
    // Keeps centres inside the outline on the ground through these corners, which may be concave. Up is the axis that it
    // faces most. NULL keeps all.
    const struct PwVec3 *inside;
    // How many corners `inside` has.
    size_t inside_count;
    // Cuts out the centres inside such an outline. May be NULL.
    const struct PwVec3 *outside;
    // How many corners `outside` has.
    size_t outside_count;
    // Keeps a cloud's points of these classes. NULL keeps all.
    const uint8_t *classes;
    // How many `classes` there are.
    size_t class_count;
    // Leaves out these ids.
    const uint64_t *skip;
    // How many ids `skip` has.
    size_t skip_count;
    // Leaves out everything of these owners. Their bodies among the occluders then hide nothing.
    const uint64_t *skip_owners;
    // How many owners `skip_owners` has.
    size_t skip_owner_count;
    // Vetoes or boosts candidates. May be NULL.
    PwAdjustFn adjust;
    // Passed to `adjust`.
    void *adjust_context;
    // Is asked in place of the scene's occluders. May be NULL.
    PwLineOfSightFn line_of_sight;
    // Passed to `line_of_sight`.
    void *line_of_sight_context;
    // Whether the occluders count as well as `line_of_sight`, which is then asked only about lines that they leave open.
    PwBool with_occluders;
    // Is asked by cones, outlines and awareness, in place of both `line_of_sight` and the occluders. May be NULL.
    PwTransmissionFn transmission;
    // Passed to `transmission`.
    void *transmission_context;
} PwFilter;

// What to do in one frame.
typedef struct PwAssistReport {
    // The turn to make, in degrees a second: x is yaw to the right, and y is pitch up.
    struct PwVec2 turn;
    // The unit direction to fire in. It is the ray's own, unless a small bend makes it hit.
    struct PwVec3 shot;
    // The owner that the player is helped to hit.
    uint64_t target;
    // The place on the target that shows nearest to the crosshair.
    struct PwVec3 at;
    // The target's velocity as learned from its positions, to pass to `pw_lead`.
    struct PwVec3 velocity;
    // Whether `target`, `at` and `velocity` are given.
    PwBool has_target;
} PwAssistReport;

// One way to hit.
typedef struct PwShot {
    // The unit direction to fire in.
    struct PwVec3 dir;
    // Seconds until the shot meets the target.
    double time;
} PwShot;

// How quickly observers catch on and calm down.
typedef struct PwAwarenessSettings {
    // Set by `pw_awareness_settings_init`.
    uint32_t struct_size;
    // The most casts in one update, or 0 for no limit. Pairs then take turns, and each keeps its last result meanwhile.
    uint32_t budget;
    // Seconds to fill the meter at best: all of the owner showing, close by, straight ahead, with a factor of 1.
    double fill_time;
    // The share of that pace which is left at the end of a cone's range, from 0 to 1.
    double far_rate;
    // The share of that pace which is left at the edge of a cone, from 0 to 1.
    double edge_rate;
    // Seconds out of sight before the meter starts to drain.
    double hold_time;
    // Seconds to drain a full meter.
    double drain_time;
    // The level at which a filling meter makes an owner noticed, above 0 and up to 1.
    double notice_at;
    // The level at which a draining meter makes a spotted owner lost, from 0 to below 1.
    double lose_at;
} PwAwarenessSettings;

// Someone who looks, at one moment.
typedef struct PwObserver {
    // Set by `pw_observer_init`.
    uint32_t struct_size;
    // Where a function takes several visions, the position of this observer's among them.
    uint32_t vision;
    // For awareness, an id of the caller's choosing that stays the same between updates.
    uint64_t id;
    // The eye.
    struct PwVec3 from;
    // The direction of view, of any length but zero.
    struct PwVec3 dir;
    // Towards the top of the head, for cones with a vertical angle. Without it, the scene's up.
    struct PwVec3 up;
    // Who the observer is in the scene: that owner's targets are not seen, and its body hides nothing.
    uint64_t owner;
    // Whether `up` is given.
    PwBool has_up;
    // Whether `owner` is given.
    PwBool has_owner;
} PwObserver;

// One field of view.
typedef struct PwCone {
    // Degrees from the direction of view to the edge, from 0 to 180.
    double half_angle;
    // Degrees above and below, from 0 to 90. With it, `half_angle` limits only the turn; without it the cone is round.
    double vertical_half_angle;
    // How far it reaches from the eye, which may be infinite.
    double range;
    // How fast awareness fills in this cone, above 0: less than 1 for the periphery.
    double weight;
    // Whether `vertical_half_angle` is given.
    PwBool has_vertical_half_angle;
} PwCone;

// The eyesight of one kind of observer.
typedef struct PwVision {
    // Set by `pw_vision_init`.
    uint32_t struct_size;
    // How much of a target has to be in view.
    PwTest test;
    // The layers of the targets that count.
    uint32_t layers;
    // The layers of the occluders that block.
    uint32_t blockers;
    // Anything this close is in view in every direction, though walls still hide it.
    double near_radius;
    // How many of `cones` are in use.
    uint32_t cone_count;
    // Such as a long narrow one for focus and a short wide one for the periphery.
    struct PwCone cones[8];
} PwVision;

// Something that happened between the last two updates.
typedef struct PwAwarenessEvent {
    // The observer's id.
    uint64_t observer;
    // The owner.
    uint64_t id;
    // The moment at which the meter passed the threshold.
    double time;
    // Where the owner was last seen.
    struct PwVec3 last_position;
    // What happened.
    PwAwarenessEventKind kind;
} PwAwarenessEvent;

// How aware one observer is of one owner.
typedef struct PwMeter {
    // The observer's id.
    uint64_t observer;
    // The owner.
    uint64_t id;
    // From 0 to 1.
    double level;
    // The centre of the owner's target that was last seen, as it was then.
    struct PwVec3 last_position;
    // The time of that sighting.
    double last_seen;
    // What the observer makes of it.
    PwStage stage;
    // Whether the owner showed at the last look.
    PwBool in_sight;
} PwMeter;

// The part of the window that a camera draws to, in device pixels.
typedef struct PwViewport {
    // The left edge.
    double x;
    // The top edge.
    double y;
    // Above 0.
    double width;
    // Above 0.
    double height;
} PwViewport;

// A right-handed camera, by where it stands and what it looks at.
typedef struct PwPose {
    // Set by `pw_pose_init`.
    uint32_t struct_size;
    // Whether `height` is given.
    PwBool has_height;
    // Where the camera is.
    struct PwVec3 eye;
    // The point that is drawn at the middle of the viewport.
    struct PwVec3 look_at;
    // A direction that points up on screen.
    struct PwVec3 up;
    // The vertical field of view in degrees, above 0 and below 180.
    double fov;
    // The height of the view in world units, which makes the camera orthographic.
    double height;
    // The least depth that is drawn. (Windows has macros named `near` and `far`.)
    double near_plane;
    // The greatest depth that is drawn, which may be infinite.
    double far_plane;
    // Where the camera draws. It must be given.
    struct PwViewport viewport;
    // Device pixels per logical pixel.
    double scale;
} PwPose;

// A 4 by 4 matrix.
typedef struct PwMatrix {
    // Column after column, so that a move is in items 12 to 14.
    double columns[16];
} PwMatrix;

// What a camera works out to, however it was given.
typedef struct PwCameraInfo {
    // Where the camera is.
    struct PwVec3 eye;
    // The view axis, with a length of one.
    struct PwVec3 forward;
    // Where the camera draws.
    struct PwViewport viewport;
    // Device pixels per logical pixel.
    double scale;
    // The least depth that is drawn.
    double near_plane;
    // The greatest depth that is drawn, which may be infinite.
    double far_plane;
    // How many pixels tall one world unit is drawn at a depth of 1.
    double pixels_per_unit;
    // Whether its rays are parallel.
    PwBool orthographic;
} PwCameraInfo;

// Positions as the caller stores them: x, y and z side by side, packed or among other vertex data.
typedef struct PwPoints {
    // The first x. If it or the stride is not aligned for the scalar, the positions are copied first.
    const void *data;
    // How many positions there are.
    size_t count;
    // The bytes from one x to the next, or 0 when there is nothing between positions.
    uint32_t stride;
    // The type of each coordinate.
    PwScalar scalar;
} PwPoints;

// What a mesh holds.
typedef struct PwMeshInfo {
    // How many vertices it has.
    uint64_t vertices;
    // How many triangles it has.
    uint64_t triangles;
    // The heap memory that it holds.
    uint64_t bytes;
} PwMeshInfo;

// A cloud's point or a target's centre near a place.
typedef struct PwNeighbour {
    // The id of the target or the cloud.
    uint64_t id;
    // Where it is.
    struct PwVec3 at;
    // From the place that was asked about.
    double distance;
    // For a cloud, the point's position in the caller's array.
    uint32_t index;
    // Whether `index` is given.
    PwBool has_index;
} PwNeighbour;

// Where the user points: along a ray, or at a pixel of a camera.
typedef struct PwAim {
    // Used when `camera` is NULL.
    struct PwRay ray;
    // Used with a camera. One outside the viewport picks nothing.
    struct PwVec2 pixel;
    // May be NULL.
    const struct PwCamera *camera;
} PwAim;

// A rule with its settings. The fields of other kinds are ignored.
typedef struct PwRule {
    // Set by `pw_rule_init`.
    uint32_t struct_size;
    // Set by `pw_rule_init`, since each kind has its own defaults.
    PwRuleKind kind;
    // Angle, offset and screen: whether shapes that the ray touches come first, nearest first.
    PwBool direct_hit;
    // Angle: the part of a shape that the angle is taken to.
    PwMeasure measure;
    // Angle and offset: how much distance counts, from 0 to 4.
    double distance_power;
    // Angle and offset: the largest angle that qualifies, in degrees, up to 180 and 90.
    double max_angle;
    // Angle: how much easier each world unit of size makes a target.
    double size_bonus;
    // Ray: the radius of a ball that every shape is grown by, in world units.
    double inflate;
    // Screen and visible: how far outside a shape's outline the pointer may be, in logical pixels.
    double margin;
    // Screen and visible: the radius of the smallest zone around a centre, in logical pixels.
    double min_radius;
    // Surface: how far from the pointer to look, in logical pixels.
    double radius;
    // Surface: how thick a surface is, in multiples of the world length that `radius` has at its depth.
    double slab;
    // Visible: how far people miss with this device, in logical pixels.
    double spread;
    // Visible: how much small things are favoured. At 0, what the ray meets wins.
    double small_bonus;
    // Visible: how many logical pixels past a thing's rim a miss is measured, on toward its centre.
    double centre_pull;
} PwRule;

// How much of the index a pick looked at.
typedef struct PwWork {
    // Nodes opened.
    uint64_t nodes;
    // Leaves tested.
    uint64_t leaves;
    // Candidates scored exactly.
    uint64_t scored;
} PwWork;

// A thing near the aim, with the parts of its score.
typedef struct PwCandidate {
    // The id of the target, the mesh or the cloud.
    uint64_t id;
    // As a hit's `at`. For a mesh that is left out, its place nearest the pointer.
    struct PwVec3 at;
    // From the ray's start to `at`.
    double distance;
    // From the ray to `at`, in degrees.
    double angle;
    // From the pointer to `at` on screen, if there is a camera and `at` is in front of it.
    double pixels;
    // Its weight.
    double weight;
    // Its size, as the rule sees it.
    double size;
    // How far along the ray it first meets the shape, if it does.
    double touch;
    // The rule's score, if it got as far as having one.
    double score;
    // The id of the thing that hides it.
    uint64_t hidden_by;
    // The id of the occluder that hides it.
    uint64_t hidden_by_occluder;
    // For a cloud, the point's position in the caller's array.
    uint32_t index;
    // How it fared.
    PwOutcome outcome;
    // Whether `index` is given.
    PwBool has_index;
    // Whether `pixels` is given.
    PwBool has_pixels;
    // Whether `touch` is given.
    PwBool has_touch;
    // Whether `score` is given.
    PwBool has_score;
    // Whether `hidden_by` is given.
    PwBool has_hidden_by;
    // Whether `hidden_by_occluder` is given.
    PwBool has_hidden_by_occluder;
} PwCandidate;

// Spheres or points in the caller's own arrays. Nothing is indexed: each pick scans them all. To a filter they are
// one cloud of class 0, on layer bit 1.
typedef struct PwParticles {
    // Set by `pw_particles_init`.
    uint32_t struct_size;
    // The radius of them all, unless there are `radii`.
    double radius;
    // The centres. Those that are not finite are skipped.
    struct PwPoints points;
    // A radius for each. May be NULL.
    const float *radii;
    // How many `radii` there are.
    size_t radius_count;
} PwParticles;

// A region of the screen, in device pixels. The fields of other kinds are ignored.
typedef struct PwRegion {
    // Set by `pw_region_init`.
    uint32_t struct_size;
    // Its shape.
    PwRegionKind kind;
    // Any corner of a rectangle.
    struct PwVec2 from;
    // The opposite corner.
    struct PwVec2 to;
    // Of a circle.
    struct PwVec2 centre;
    // Of a circle.
    double radius;
    // Whether to take only the things that it wholly holds.
    PwBool enclosed;
    // Whether to take only what shows inside it: things hide each other, and a cloud's surface hides its far side.
    PwBool front;
    // With `front`, the surface rule's `radius`.
    double front_radius;
    // With `front`, the surface rule's `slab`.
    double front_slab;
    // Of a polygon. The last is joined to the first.
    const struct PwVec2 *corners;
    // From 3 to 10,000.
    size_t corner_count;
} PwRegion;

// A target, a mesh or one point of a cloud, that a region holds.
typedef struct PwSelected {
    // The id of the target, the mesh or the cloud.
    uint64_t id;
    // For a cloud, the point's position in the caller's array.
    uint32_t index;
    // Whether `index` is given.
    PwBool has_index;
} PwSelected;

// What to snap to, and from how far.
typedef struct PwSnap {
    // Set by `pw_snap_init`.
    uint32_t struct_size;
    // How far from the pointer to look, in logical pixels.
    double radius;
    // A fold of more than this many degrees is an edge. A rim always is.
    double crease;
    // Whether to snap to where edges end or meet at an angle.
    PwBool vertex;
    // Whether to snap to the middle of a straight edge.
    PwBool midpoint;
    // Whether to snap to anywhere on an edge.
    PwBool edge;
    // Whether to snap to anywhere on a face.
    PwBool face;
} PwSnap;

// The way from one point to another.
typedef struct PwSegment {
    // Where it starts.
    struct PwVec3 from;
    // Where it ends.
    struct PwVec3 to;
} PwSegment;

// A place on a mesh that shows.
typedef struct PwSnapped {
    // The id of the mesh.
    uint64_t id;
    // Its owner.
    uint64_t owner;
    // The place.
    struct PwVec3 at;
    // From the ray's start.
    double distance;
    // From the pointer, in device pixels.
    double gap;
    // For a midpoint or an edge, the vertices at its two ends.
    struct PwSegment ends;
    // For a face, its unit normal on the side that is seen.
    struct PwVec3 normal;
    // What kind of place it is.
    PwSnapKind kind;
    // Whether `ends` is given.
    PwBool has_ends;
    // Whether `normal` is given.
    PwBool has_normal;
} PwSnapped;

// How a pointer behaves, apart from its rules. For an aim by pixel, a degree is 40 logical pixels.
typedef struct PwPointerSettings {
    // Set by `pw_pointer_settings_init`.
    uint32_t struct_size;
    // Whether the aim is steadied by the one euro filter.
    PwBool smoothing;
    // Under a rule with `direct_hit`, a touch on a target whose radius spans fewer degrees than this may be luck, and
    // yields to one with a better score that shows beside it; 0 turns that off.
    double graze_radius;
    // The filter's cutoff at rest, in hertz, above 0. Lower is steadier.
    double min_cutoff;
    // The hertz that the cutoff gains for each degree a second. Higher lags less.
    double speed_gain;
    // How far past a border the aim must go to change the hover, in degrees. Less is used among crowded things.
    double stickiness;
    // The seconds over which moving along with a thing builds up in its favour; 0 turns that off.
    double follow_time;
    // The longest sudden move that a press looks back past, in seconds, up to 0.3; 0 turns that off.
    double look_back;
    // The largest sudden move that a press looks back past, in degrees.
    double max_jerk;
    // How far the aim must move while pressed to make a drag, in degrees.
    double drag_threshold;
    // The seconds of hovering that click without a button; 0 turns that off.
    double dwell;
    // The seconds for which a hover or a press outlives lost tracking.
    double grace;
    // The largest steady offset that is learned, in degrees, up to 30; 0 turns learning off.
    double max_offset;
} PwPointerSettings;

// A pointer's state after a call.
typedef struct PwPointerReport {
    // What to highlight. Its `owner` is the id that events name.
    struct PwHit hover;
    // What is held pressed, or what this call released or clicked by dwell.
    struct PwHit picked;
    // The best thing of another owner than the hover's.
    struct PwHit runner_up;
    // The aim after steadying and the learned offset, while there is one.
    struct PwRay ray;
    // How clearly the hover beats the runner-up, from 0 (a tie, or no hover) to 1 (no rival).
    double sureness;
    // Progress toward a click by dwell, from 0 to 1.
    double dwell;
    // Whether `hover` is given.
    PwBool has_hover;
    // Whether `picked` is given.
    PwBool has_picked;
    // Whether `runner_up` is given.
    PwBool has_runner_up;
    // Whether `ray` is given.
    PwBool has_ray;
    // Whether the press that is held has become a drag.
    PwBool dragging;
    // How many events the call brought about.
    uint32_t event_count;
} PwPointerReport;

// Something that happened to a thing under a pointer.
typedef struct PwPointerEvent {
    // The owner that it happened to.
    uint64_t id;
    // What happened.
    PwPointerEventKind kind;
} PwPointerEvent;

// What a scene holds.
typedef struct PwSceneInfo {
    // How many targets there are.
    uint64_t targets;
    // How many clouds there are.
    uint64_t clouds;
    // How many meshes there are to pick.
    uint64_t meshes;
    // How many occluders there are.
    uint64_t occluders;
    // The heap memory that it holds, with its clouds and meshes.
    uint64_t bytes;
    // The unit vector that points up.
    struct PwVec3 up;
} PwSceneInfo;

// A turn, as a quaternion of any length but zero.
typedef struct PwQuat {
    // The vector part along x.
    double x;
    // The vector part along y.
    double y;
    // The vector part along z.
    double z;
    // The scalar part, which is 1 for no turn.
    double w;
} PwQuat;

// A shape at a place. The fields of other shapes are ignored.
typedef struct PwTarget {
    // Set by `pw_target_init`.
    uint32_t struct_size;
    // Which shape it is.
    PwShape shape;
    // The centre.
    struct PwVec3 at;
    // Of a sphere or a capsule: 0 or more.
    double radius;
    // Half of the length of each side of a box: 0 or more.
    struct PwVec3 half_extents;
    // The rotation of a box.
    struct PwQuat rotation;
    // From a capsule's centre to one end of its segment.
    struct PwVec3 half_axis;
    // Divides the score, so that 2 is twice as easy to pick. Above 0.
    double weight;
    // Things with one owner are one thing to the pointer, targeting and sight. Without one it is its own.
    uint64_t owner;
    // Whether `owner` is given.
    PwBool has_owner;
    // The layers that it is on, a bit for each.
    uint32_t layers;
    // A disabled target stays in the scene and takes no part in queries.
    PwBool enabled;
    // False for glass and ghosts, which can be picked and hide nothing.
    PwBool hides;
    // A thing of a higher number is drawn on top: no lower one hides it, and at the pointer it beats them.
    uint32_t overlay;
} PwTarget;

// Affine transforms as the caller stores them: 4 by 4 matrices, column after column, packed or among other data.
typedef struct PwMatrices {
    // The first number of the first matrix. The last row of each is not read.
    const void *data;
    // How many matrices there are.
    size_t count;
    // The bytes from one matrix to the next, or 0 when there is nothing between them.
    uint32_t stride;
    // The type of each number.
    PwScalar scalar;
} PwMatrices;

// Is told the share of a build that is done, from 0 to 1. Answering 0 cancels the build.
typedef PwBool (*PwProgressFn)(void *context, double done);

// What a cloud takes besides its points.
typedef struct PwCloudOptions {
    // Set by `pw_cloud_options_init`.
    uint32_t struct_size;
    // A class for each point, as LAS files have. With NULL, every point is of class 0.
    const uint8_t *classes;
    // How many `classes` there are.
    size_t class_count;
    // May be NULL.
    PwProgressFn progress;
    // Passed to `progress`.
    void *progress_context;
} PwCloudOptions;

// A cloud's place in a scene. Its points are scaled, then rotated, then moved.
typedef struct PwPlacement {
    // Set by `pw_placement_init`.
    uint32_t struct_size;
    // The layers that it is on, a bit for each.
    uint32_t layers;
    // Where the zero of the cloud's own coordinates goes.
    struct PwVec3 at;
    // The rotation about that zero.
    struct PwQuat rotation;
    // The scale about that zero. Above 0.
    double scale;
    // Divides the score of each point. Above 0.
    double weight;
    // Tiles with one owner are one thing to the pointer. Without one it is its own.
    uint64_t owner;
    // Whether `owner` is given.
    PwBool has_owner;
    // A disabled cloud stays in the scene and takes no part in queries.
    PwBool enabled;
    // False for glass and ghosts, which can be picked and hide nothing.
    PwBool hides;
    // A thing of a higher number is drawn on top: no lower one hides it, and at the pointer it beats them.
    uint32_t overlay;
    // Whether `transform` is given.
    PwBool has_transform;
    // Any affine transform, in place of `at`, `rotation` and `scale`. It may stretch, mirror, shear or flatten.
    struct PwMatrix transform;
} PwPlacement;

// What a cloud holds.
typedef struct PwCloudInfo {
    // How many points it holds.
    uint64_t points;
    // How many records were not finite. Every index is below `points + skipped`.
    uint64_t skipped;
    // The heap memory that it holds.
    uint64_t bytes;
    // The least and greatest coordinates, unless it is empty.
    struct PwBounds bounds;
    // Whether `bounds` is given.
    PwBool has_bounds;
} PwCloudInfo;

// A mesh's place in a scene. It is picked on its triangles, and hides what is behind it.
typedef struct PwPlacedMesh {
    // Set by `pw_placed_mesh_init`.
    uint32_t struct_size;
    // The layers that it is on, a bit for each.
    uint32_t layers;
    // From the mesh's coordinates to the world's. It may mirror and shear, but not flatten.
    struct PwMatrix transform;
    // 2 is twice as easy to pick as 1. Above 0.
    double weight;
    // Things with one owner are one thing to the pointer. Without one it is its own.
    uint64_t owner;
    // Whether `owner` is given.
    PwBool has_owner;
    // A disabled mesh stays in the scene and takes no part in queries.
    PwBool enabled;
    // Which faces are there.
    PwSides sides;
    // False for glass and ghosts, which can be picked and hide nothing.
    PwBool hides;
    // A thing of a higher number is drawn on top: no lower one hides it, and at the pointer it beats them.
    uint32_t overlay;
} PwPlacedMesh;

// How a mesh stands in the way of sight. Both of its faces block.
typedef struct PwOccluder {
    // Set by `pw_occluder_init`.
    uint32_t struct_size;
    // It blocks the queries whose `blockers` share a bit with these.
    uint32_t layers;
    // From the mesh's coordinates to the world's. It may mirror, shear or flatten.
    struct PwMatrix transform;
    // The share of sight that gets through, from 0 to 1, as for a hedge or smoke. To casts and picks it is solid.
    double transmission;
    // The owner whose body this is. It hides nothing of that owner, and nothing from it.
    uint64_t body_of;
    // Whether `body_of` is given.
    PwBool has_body_of;
    // A disabled occluder blocks nothing.
    PwBool enabled;
    // Whether picks look through it. Set it for a level that is also in the scene as meshes.
    PwBool sight_only;
} PwOccluder;

// Where a segment first meets an occluder.
typedef struct PwCastHit {
    // Whether it meets one. If not, the rest is zero.
    PwBool blocked;
    // The position of the triangle in its mesh.
    uint32_t triangle;
    // The occluder's id.
    uint64_t id;
    // From the start of the segment.
    double distance;
    // The point, in the world.
    struct PwVec3 at;
} PwCastHit;

// How the outline of a field of view is traced.
typedef struct PwOutline {
    // Set by `pw_outline_init`.
    uint32_t struct_size;
    // The most degrees between two rays, from 0.01 to 45.
    double step;
    // How far the outline may stray from a corner or a wall, as a share of the range, from 1e-6 to 1.
    double tolerance;
    // How far below the eye the corners are put once the walls have cut them: the eye's height, for the floor.
    double drop;
} PwOutline;

// An owner that an observer sees.
typedef struct PwSeen {
    // The owner, which for a target without one is the target's id.
    uint64_t id;
    // The id of the owner's target that shows most.
    uint64_t part;
    // The centre of that target.
    struct PwVec3 at;
    // From the eye to that centre.
    double distance;
    // A point of that target which is in view and not hidden, such as the head above a wall: where to aim.
    struct PwVec3 glimpse;
    // An estimate of the share of the owner that shows, above 0 and up to 1. Only the shape test measures it.
    double exposure;
    // The observer's position in the list of observers.
    uint32_t observer;
    // The position of the weightiest cone that holds `glimpse`, unless only the near radius does.
    uint32_t cone;
    // Whether `cone` is given.
    PwBool has_cone;
} PwSeen;

// Whether an observer sees one owner, and if not, why.
typedef struct PwVerdict {
    // The owner.
    uint64_t id;
    // The id of the owner's target that the rest is about.
    uint64_t part;
    // The centre of that target.
    struct PwVec3 at;
    // From the eye to that centre.
    double distance;
    // Degrees between the direction of view and that centre.
    double angle;
    // Where a sight line to draw would end: at a point that shows, on the occluder in the way, or else at `at`.
    struct PwVec3 line_end;
    // An estimate of the share that shows, and 0 when unseen.
    double exposure;
    // The first occluder in the way, if one of the scene's hides it.
    uint64_t occluder;
    // Why it is not seen.
    PwUnseen unseen;
    // The position of the cone that it is seen in, if any.
    uint32_t cone;
    // Whether `cone` is given.
    PwBool has_cone;
    // Whether `occluder` is given.
    PwBool has_occluder;
} PwVerdict;

// Gives an owner's tier. A lap meets higher tiers first, whatever their zones.
typedef int32_t (*PwTierFn)(void *context, uint64_t id);

// Gives an owner's priority, for zones in the order of priority. NaN comes last.
typedef double (*PwPriorityFn)(void *context, uint64_t id);

// A target that is on screen, in range, passes the filter and is not hidden.
typedef struct PwTargetingCandidate {
    // Its owner.
    uint64_t id;
    // The centre of its main part.
    struct PwVec3 at;
    // Where that centre is drawn. If that is off screen, the middle of what is on screen of the part.
    struct PwVec2 pixel;
    // From the player to its nearest part.
    double distance;
} PwTargetingCandidate;

// Says whether the custom zone with a key holds a target.
typedef PwBool (*PwDetectorFn)(void *context, uint32_t key, const struct PwTargetingCandidate *candidate);

// The time, the camera, the player, and the game's own rules. Nothing of it is kept.
typedef struct PwFrame {
    // Set by `pw_frame_init`.
    uint32_t struct_size;
    // Whether `facing` is given.
    PwBool has_facing;
    // Whether `cursor` is given.
    PwBool has_cursor;
    // Seconds on any clock that never runs backwards.
    double time;
    // Where the player is.
    struct PwVec3 player;
    // The way that the player faces. Without it, the camera's.
    struct PwVec3 facing;
    // The cursor's device pixel, for zones that are fixed to it.
    struct PwVec2 cursor;
    // It must be given.
    const struct PwCamera *camera;
    // Who may be targeted. Its range runs from the player to a target's nearest part. May be NULL.
    const struct PwFilter *filter;
    // May be NULL.
    PwTierFn tier;
    // May be NULL.
    PwPriorityFn priority;
    // May be NULL.
    PwDetectorFn detector;
    // Passed to `tier`, `priority` and `detector`.
    void *context;
} PwFrame;

// An action with its argument. The fields of other kinds are ignored.
typedef struct PwAction {
    // What to do.
    PwActionKind kind;
    // For a flick: x right and y up, each from -1 to 1.
    struct PwVec2 stick;
    // For a click, in device pixels.
    struct PwVec2 pixel;
    // The target to set.
    uint64_t id;
} PwAction;

// What one action came to.
typedef struct PwTargetingReport {
    // The target after the action.
    uint64_t target;
    // What the action `next` would take now, unless the settings turn that off.
    uint64_t soft_target;
    // Whether `target` is given.
    PwBool has_target;
    // Whether `soft_target` is given.
    PwBool has_soft_target;
    // How many events the action brought about.
    uint32_t event_count;
} PwTargetingReport;

// Something that happened in one action.
typedef struct PwTargetingEvent {
    // The owner that it is about. For a change, the new target.
    uint64_t id;
    // For a change, the old target.
    uint64_t from;
    // What happened.
    PwTargetingEventKind kind;
    // For a loss, what ended the lock.
    PwReason why;
} PwTargetingEvent;

// A target's place in a lap.
typedef struct PwStop {
    // The target.
    struct PwTargetingCandidate candidate;
    // The position of its zone.
    uint32_t zone;
    // Its tier.
    int32_t tier;
} PwStop;

// A corner of a zone's outline: on screen, or on the floor of the world.
typedef struct PwZoneCorner {
    // A corner of the zone's closed polygon in device pixels.
    struct PwVec2 pixel;
    // A corner of a volume's closed outline in the world, level with the player.
    struct PwVec3 floor;
    // The position of the zone.
    uint32_t zone;
    // Whether `pixel` is given.
    PwBool has_pixel;
    // Whether `floor` is given.
    PwBool has_floor;
} PwZoneCorner;

// A mark at the screen's edge that points the way to a target.
typedef struct PwEdge {
    // Where to draw it, in device pixels.
    struct PwVec2 pixel;
    // Which way it points, x right and y down, with a length of one.
    struct PwVec2 dir;
} PwEdge;

// The marks of a target, around the upright box that holds all of its enabled parts.
typedef struct PwIndicator {
    // The owner.
    uint64_t id;
    // The centre of the ring, at the foot of the box.
    struct PwVec3 ring;
    // The ring's radius, which is 0 for a bare point.
    double radius;
    // The tip of an arrow that floats above the box and points down at it.
    struct PwVec3 arrow;
    // The scene's up axis, at right angles to the ring.
    struct PwVec3 up;
    // For a target that is off screen, its mark at the screen's edge.
    struct PwEdge edge;
    // Whether `edge` is given.
    PwBool has_edge;
} PwIndicator;

// How targeting feels, apart from its zones.
typedef struct PwTargetingSettings {
    // Set by `pw_targeting_settings_init`.
    uint32_t struct_size;
    // Whether a scan goes on from one edge of the screen at the other.
    PwBool wrap;
    // Whether a lap stays in the highest tier on screen.
    PwBool top_tier_only;
    // Whether each call works out what `next` would take.
    PwBool soft_target;
    // Whether a target is kept for as long as it is only off screen.
    PwBool keep_off_screen;
    // Whether a target is kept for as long as it is only hidden.
    PwBool keep_hidden;
    // Whether the lock moves on to the next target when its own is removed.
    PwBool advance;
    // Where sight lines start.
    PwViewpoint look_from;
    // Whether a click that reaches nothing drops the target.
    PwBool click_clears;
    // Whether the highest tier wins among the targets that a click touches, in place of the one in front.
    PwBool click_by_tier;
    // Targets this near the player are eligible off screen too, in world units. 0 turns that off.
    double off_screen_range;
    // Seconds without a step after which a lap or a scan starts afresh.
    double pause;
    // Degrees of camera turn, up to 180, after which a scan starts afresh and a lap re-sorts those not yet met.
    double turn;
    // Seconds that the target may stay ineligible before it is lost.
    double grace;
    // How far above the player's position their sight lines start, in world units.
    double eye_height;
    // How far the stick must be pushed to flick, from 0 to 1.
    double dead_zone;
    // How far to each side of the stick's direction a flick looks, in degrees up to 90.
    double flick_angle;
    // The radius of the circle around a click that touches nothing, in logical pixels.
    double click_radius;
    // How far beyond that a click may reach, in logical pixels from the cursor. Infinite for the whole screen.
    double click_reach;
    // The width of the indicator's ring, as a multiple of the diagonal of the target's footprint.
    double ring_scale;
    // The gap under the indicator's arrow, as a share of the diagonal of the target's bounds.
    double arrow_gap;
    // How far inside the viewport the mark for a target off screen stays, in logical pixels.
    double edge_margin;
} PwTargetingSettings;

// A region, and the order of the targets in it. The fields of other detectors are ignored.
typedef struct PwZone {
    // Set by `pw_zone_init`.
    uint32_t struct_size;
    // The kind of region.
    PwDetector detector;
    // Who comes first.
    PwOrder order;
    // What a polygon's corners are measured from.
    PwAnchor anchor;
    // Tells one custom zone from another.
    uint32_t key;
    // Of a volume, in degrees to each side, from 0 to 180.
    double half_angle;
    // Of a volume, in world units. It may be infinite.
    double range;
    // Of a polygon: offsets from the anchor in fractions of the viewport, x right and y down.
    const struct PwVec2 *corners;
    // From 3 to 10,000.
    size_t corner_count;
    // What to call it in pictures and editors, in UTF-8 with no zero after it.
    const char *name;
    // The bytes of `name`.
    size_t name_length;
} PwZone;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last failed call failed, in UTF-8. Never NULL. The next failure on the thread overwrites it.
const char *pw_last_error(void);

// Makes an aim assist with the default settings.
PwStatus pw_assist_new(struct PwAssist **assist);

// Frees an aim assist. NULL is allowed.
PwStatus pw_assist_free(struct PwAssist *assist);

// Reads the settings, into a struct of `size` bytes.
PwStatus pw_assist_settings(const struct PwAssist *assist, struct PwAssistSettings *settings, size_t size);

// Changes the settings and keeps the target.
PwStatus pw_assist_set_settings(struct PwAssist *assist, const struct PwAssistSettings *settings);

// Fills in the defaults. `ray` must still be given.
PwStatus pw_assist_input_init(struct PwAssistInput *input, size_t size);

// Takes one frame's input, and says how to turn and where to fire. The filter works as in targeting, and may be NULL.
PwStatus pw_assist_update(struct PwAssist *assist,
                          const struct PwScene *scene,
                          const struct PwAssistInput *input,
                          const struct PwFilter *filter,
                          struct PwAssistReport *report);

// Lists each direction in which a shot of this speed meets a target that keeps its velocity, soonest first. There are
// at most four, and none if it cannot. `velocity` and `gravity` may be NULL for zero.
PwStatus pw_lead(const struct PwVec3 *from,
                    double speed,
                    const struct PwVec3 *at,
                    const struct PwVec3 *velocity,
                    const struct PwVec3 *gravity,
                    struct PwShot *shots,
                    size_t capacity,
                    size_t *count);

// Fills in the defaults.
PwStatus pw_assist_settings_init(struct PwAssistSettings *settings, size_t size);

// Starts with the default settings, and nobody aware of anything.
PwStatus pw_awareness_new(struct PwAwareness **awareness);

// Frees the meters. NULL is allowed.
PwStatus pw_awareness_free(struct PwAwareness *awareness);

// Reads the settings, into a struct of `size` bytes.
PwStatus pw_awareness_settings(const struct PwAwareness *awareness, struct PwAwarenessSettings *settings, size_t size);

// Changes the settings and keeps the meters.
PwStatus pw_awareness_set_settings(struct PwAwareness *awareness, const struct PwAwarenessSettings *settings);

// Scales how fast an owner fills every meter: less than 1 in the dark, 0 for unseen.
PwStatus pw_awareness_set_factor(struct PwAwareness *awareness, uint64_t owner, double factor);

// Gives one observer a factor for an owner in place of the owner's own. NULL takes it away again.
PwStatus pw_awareness_set_pair_factor(struct PwAwareness *awareness,
                                      uint64_t observer,
                                      uint64_t owner,
                                      const double *factor);

// Raises a meter to at least `level`, from 0 to 1, as for a noise, a wound or a shout from another guard. `at` becomes
// the last known position. The next update changes the stage and has the events.
PwStatus pw_awareness_alert(struct PwAwareness *awareness,
                            uint64_t observer,
                            uint64_t owner,
                            const struct PwVec3 *at,
                            double level);

// Moves the meters on to `time`, and looks again. Each observer needs an `id` of its own. One that is left out sees
// nothing, and its meters drain.
PwStatus pw_awareness_update(struct PwAwareness *awareness,
                             const struct PwScene *scene,
                             double time,
                             const struct PwObserver *observers,
                             size_t observer_count,
                             const struct PwVision *visions,
                             size_t vision_count,
                             const struct PwFilter *filter);

// Lists the events of the last update, oldest first.
PwStatus pw_awareness_events(const struct PwAwareness *awareness,
                             struct PwAwarenessEvent *events,
                             size_t capacity,
                             size_t *count);

// One observer's meter for one owner. It is not `found`, and not written, when it is empty and the owner unseen.
PwStatus pw_awareness_meter(const struct PwAwareness *awareness,
                            uint64_t observer,
                            uint64_t owner,
                            struct PwMeter *meter,
                            PwBool *found);

// Lists every meter, by observer and then by owner.
PwStatus pw_awareness_meters(const struct PwAwareness *awareness,
                             struct PwMeter *meters,
                             size_t capacity,
                             size_t *count);

// Drops an observer's meters and factors at once, without events: for a guard who is knocked out.
PwStatus pw_awareness_forget_observer(struct PwAwareness *awareness, uint64_t observer);

// Drops every meter and factor for an owner at once, without events: for a player who respawns.
PwStatus pw_awareness_forget_owner(struct PwAwareness *awareness, uint64_t owner);

// Fills in the defaults.
PwStatus pw_awareness_settings_init(struct PwAwarenessSettings *settings, size_t size);

// Fills in the defaults: at the origin, looking along -z with y up.
PwStatus pw_pose_init(struct PwPose *pose, size_t size);

// Makes a camera, which needs a pose or matrices before it is used.
PwStatus pw_camera_new(struct PwCamera **camera);

// Frees a camera. NULL is allowed.
PwStatus pw_camera_free(struct PwCamera *camera);

// Sets the camera from a pose.
PwStatus pw_camera_set_pose(struct PwCamera *camera, const struct PwPose *pose);

// Sets the camera from an engine's matrices: `view` from the world to the camera, and `projection` from there to
// clip space with +y up. Either handedness works. `scale` is device pixels per logical pixel.
PwStatus pw_camera_set_matrices(struct PwCamera *camera,
                                const struct PwMatrix *view,
                                const struct PwMatrix *projection,
                                PwDepth depth,
                                const struct PwViewport *viewport,
                                double scale);

// The ray through a pixel. It starts at the eye, or on the near plane of an orthographic camera.
PwStatus pw_camera_ray(const struct PwCamera *camera, const struct PwVec2 *pixel, struct PwRay *ray);

// The pixel of a point, which may lie outside the viewport. It is `found` if the point is between near and far.
PwStatus pw_camera_project(const struct PwCamera *camera,
                           const struct PwVec3 *point,
                           struct PwVec2 *pixel,
                           PwBool *found);

// Where the camera is, and what it draws.
PwStatus pw_camera_info(const struct PwCamera *camera, struct PwCameraInfo *info);

// Fills in the defaults, which leave out only what occluders hide.
PwStatus pw_filter_init(struct PwFilter *filter, size_t size);

// Lists the bytes of a pointer's settings and rules as JSON, with no zero after them. It needs the feature `json`.
PwStatus pw_pointer_save(const struct PwPointer *pointer, char *json, size_t capacity, size_t *count);

// Replaces a pointer's settings and rules by those in `length` bytes of JSON. It needs the feature `json`.
PwStatus pw_pointer_load(struct PwPointer *pointer, const char *json, size_t length);

// Lists the bytes of a targeter's settings and zones as JSON, with no zero after them. It needs the feature `json`.
PwStatus pw_targeter_save(const struct PwTargeter *targeter, char *json, size_t capacity, size_t *count);

// Replaces a targeter's settings and zones by those in `length` bytes of JSON. It needs the feature `json`.
PwStatus pw_targeter_load(struct PwTargeter *targeter, const char *json, size_t length);

// Lists the bytes of the settings of awareness as JSON, with no zero after them. It needs the feature `json`.
PwStatus pw_awareness_save(const struct PwAwareness *awareness, char *json, size_t capacity, size_t *count);

// Replaces the settings of awareness by those in `length` bytes of JSON. It needs the feature `json`.
PwStatus pw_awareness_load(struct PwAwareness *awareness, const char *json, size_t length);

// The `PW_ABI_VERSION` that the library was built with.
uint32_t pw_abi_version(void);

// The release, such as "0.2.0".
const char *pw_version(void);

// Indexes triangles, with three `indices` for each. With NULL and 0 for those, every three vertices make a triangle.
PwStatus pw_mesh_new(const struct PwPoints *vertices,
                        const uint32_t *indices,
                        size_t index_count,
                        struct PwMesh **mesh);

// Makes the twelve triangles of a box: a wall, a door or a crate.
PwStatus pw_mesh_new_cuboid(const struct PwBounds *bounds, struct PwMesh **mesh);

// Frees the handle. Scenes that hold the mesh keep it. NULL is allowed.
PwStatus pw_mesh_free(struct PwMesh *mesh);

// Makes a mesh of the same triangles with each vertex at a new position, as for a skin or a morph. It refits the index,
// which is many times quicker than building one.
PwStatus pw_mesh_deformed(const struct PwMesh *mesh, const struct PwPoints *vertices, struct PwMesh **deformed);

// Counts what the mesh holds.
PwStatus pw_mesh_info(const struct PwMesh *mesh, struct PwMeshInfo *info);

// Lists the `most` nearest within `radius` of a place, nearest first. Either may be left open: `most` as 0, or `radius`
// as INFINITY.
PwStatus pw_scene_near(const struct PwScene *scene,
                       const struct PwVec3 *at,
                       size_t most,
                       double radius,
                       const struct PwFilter *filter,
                       struct PwNeighbour *neighbours,
                       size_t capacity,
                       size_t *count);

// As `pw_scene_near` for many places, on all cores. It lists the neighbours of one place after those of another.
// `counts` has an item for each place, which gets its number of neighbours.
PwStatus pw_scene_near_many(const struct PwScene *scene,
                            const struct PwPoints *places,
                            size_t most,
                            double radius,
                            const struct PwFilter *filter,
                            size_t *counts,
                            struct PwNeighbour *neighbours,
                            size_t capacity,
                            size_t *count);

// Lists the best `most` hits, and then what became of the `most` things nearest the ray: up to twice `most` in all.
// It looks at every target, so it is for tools. `rule` and `work` may be NULL.
PwStatus pw_scene_explain(const struct PwScene *scene,
                          const struct PwAim *aim,
                          const struct PwRule *rule,
                          const struct PwFilter *filter,
                          size_t most,
                          struct PwWork *work,
                          struct PwCandidate *candidates,
                          size_t capacity,
                          size_t *count);

// Fills in the defaults of one kind of rule.
PwStatus pw_rule_init(struct PwRule *rule, size_t size, PwRuleKind kind);

// The best `capacity` hits, best first. `*count` gets how many were written, so the buffer is never short. With a
// capacity of 1 it allocates nothing. `rule` may be NULL for that of the preset `mouse` at a pixel, and of
// `laser` along a ray.
PwStatus pw_scene_pick(const struct PwScene *scene,
                       const struct PwAim *aim,
                       const struct PwRule *rule,
                       const struct PwFilter *filter,
                       struct PwHit *hits,
                       size_t capacity,
                       size_t *count);

// Fills in the defaults: no particles, of no size.
PwStatus pw_particles_init(struct PwParticles *particles, size_t size);

// As `pw_scene_pick`, with no scene. A hit has the id 0 and the particle's `index`.
PwStatus pw_particles_pick(const struct PwParticles *particles,
                              const struct PwAim *aim,
                              const struct PwRule *rule,
                              const struct PwFilter *filter,
                              struct PwHit *hits,
                              size_t capacity,
                              size_t *count);

// Fills in the defaults: a polygon that has no corners yet, and selects at every depth.
PwStatus pw_region_init(struct PwRegion *region, size_t size);

// Lists, by id and index, all whose outline the region touches inside the viewport, between near and far.
// With NULL for both `camera` and `region`, here and for a mask, it takes all that the filter keeps.
PwStatus pw_scene_select(const struct PwScene *scene,
                         const struct PwCamera *camera,
                         const struct PwRegion *region,
                         const struct PwFilter *filter,
                         struct PwSelected *selected,
                         size_t capacity,
                         size_t *count);

// Lists words with a bit for each record of one cloud: point i is selected when `mask[i / 64] >> (i % 64) & 1`.
// `total` gets the number of bits that are set, and may be NULL.
PwStatus pw_scene_select_mask(const struct PwScene *scene,
                              const struct PwCamera *camera,
                              const struct PwRegion *region,
                              const struct PwFilter *filter,
                              uint64_t cloud,
                              uint64_t *total,
                              uint64_t *mask,
                              size_t capacity,
                              size_t *count);

// Fills in the defaults: every kind of place, within 12 pixels.
PwStatus pw_snap_init(struct PwSnap *snap, size_t size);

// Finds the vertex, midpoint, edge or face of a mesh that the pointer was meant for, among the places that show.
// `snapped` is written only if there is one. `snap` may be NULL for the defaults.
PwStatus pw_scene_snap(const struct PwScene *scene,
                       const struct PwAim *aim,
                       const struct PwSnap *snap,
                       const struct PwFilter *filter,
                       struct PwSnapped *snapped,
                       PwBool *found);

// Makes a pointer for one kind of device.
PwStatus pw_pointer_new(PwPointerPreset preset, struct PwPointer **pointer);

// Frees a pointer. NULL is allowed.
PwStatus pw_pointer_free(struct PwPointer *pointer);

// Reads the settings, into a struct of `size` bytes.
PwStatus pw_pointer_settings(const struct PwPointer *pointer, struct PwPointerSettings *settings, size_t size);

// Changes the settings, and keeps the rules, the hover, the press and the offset.
PwStatus pw_pointer_set_settings(struct PwPointer *pointer, const struct PwPointerSettings *settings);

// Reads the rules for an aim by ray and by pixel, into structs of `size` bytes.
PwStatus pw_pointer_rules(const struct PwPointer *pointer,
                          struct PwRule *ray_rule,
                          struct PwRule *pixel_rule,
                          size_t size);

// Changes the rules. Either may be NULL to stay as it is.
PwStatus pw_pointer_set_rules(struct PwPointer *pointer,
                              const struct PwRule *ray_rule,
                              const struct PwRule *pixel_rule);

// Takes a sample. The first, and one that comes a second or more after the last, hovers at once.
PwStatus pw_pointer_aim(struct PwPointer *pointer,
                        const struct PwScene *scene,
                        double time,
                        const struct PwAim *aim,
                        const struct PwFilter *filter,
                        struct PwPointerReport *report);

// Says that there is no sample at `time`. The hover and the press outlive that by the `grace` setting.
PwStatus pw_pointer_lose(struct PwPointer *pointer,
                         const struct PwScene *scene,
                         double time,
                         struct PwPointerReport *report);

// Presses what is hovered, or what was hovered before the press jerked the aim. The answer is in `picked`.
PwStatus pw_pointer_press(struct PwPointer *pointer,
                          const struct PwScene *scene,
                          double time,
                          struct PwPointerReport *report);

// Lets go. `picked` is what was pressed, wherever the aim is now, unless that press was cancelled.
PwStatus pw_pointer_release(struct PwPointer *pointer,
                            const struct PwScene *scene,
                            double time,
                            struct PwPointerReport *report);

// Hovers the next candidate, for things in line, and the best again after the last. It holds until the aim moves.
PwStatus pw_pointer_step(struct PwPointer *pointer,
                         const struct PwScene *scene,
                         const struct PwFilter *filter,
                         struct PwPointerReport *report);

// Ends the press and the hover at once, as when a window loses focus. The clock may then start afresh.
PwStatus pw_pointer_cancel(struct PwPointer *pointer, struct PwPointerReport *report);

// Lists the events of the last call that gave a report, in order.
PwStatus pw_pointer_events(const struct PwPointer *pointer,
                           struct PwPointerEvent *events,
                           size_t capacity,
                           size_t *count);

// Fills `points`, up to 65,536, with a laser that leaves along the device's own ray and bends to end on the hover.
// With no hover, it is not `found` and they are left alone.
PwStatus pw_pointer_curve(const struct PwPointer *pointer, struct PwVec3 *points, size_t point_count, PwBool *found);

// Says which thing the last press was meant for. The offset is learned from these calls alone.
PwStatus pw_pointer_confirm(struct PwPointer *pointer, const struct PwScene *scene, uint64_t id);

// The learned correction that is added to the aim, in degrees right and up.
PwStatus pw_pointer_offset(const struct PwPointer *pointer, struct PwVec2 *offset);

// Restores a stored offset. Zero starts the learning afresh.
PwStatus pw_pointer_set_offset(struct PwPointer *pointer, const struct PwVec2 *offset);

// Fills in the settings of a preset.
PwStatus pw_pointer_settings_init(struct PwPointerSettings *settings, size_t size, PwPointerPreset preset);

// Makes an empty scene, with y up.
PwStatus pw_scene_new(struct PwScene **scene);

// Frees a scene. NULL is allowed.
PwStatus pw_scene_free(struct PwScene *scene);

// Says which way is up, for cones and indicators.
PwStatus pw_scene_set_up(struct PwScene *scene, const struct PwVec3 *up);

// Takes out a target, a cloud or a mesh.
PwStatus pw_scene_remove(struct PwScene *scene, uint64_t id);

// Whether a target, a cloud or a mesh has this id.
PwStatus pw_scene_contains(const struct PwScene *scene, uint64_t id, PwBool *found);

// Lists the ids of one kind of thing. Targets come in the order that `pw_scene_set_positions` is quickest with.
PwStatus pw_scene_ids(const struct PwScene *scene, PwThing kind, uint64_t *ids, size_t capacity, size_t *count);

// Counts what the scene holds.
PwStatus pw_scene_info(const struct PwScene *scene, struct PwSceneInfo *info);

// Adds or replaces a target that is given in an object's own space, and places it by the object's transform.
// `pw_scene_set_transforms` then needs only the object's later transforms. `pw_scene_set` makes it a plain target again.
PwStatus pw_scene_attach(struct PwScene *scene,
                         uint64_t id,
                         const struct PwTarget *target,
                         const struct PwMatrix *transform);

// Gives attached targets and meshes new transforms, one for each of the `ids`. It is quickest in the order of
// `pw_scene_ids`.
//
// One bad object must not stop a game's others, so this call, unlike the rest, moves all that it can and then gives the
// status of the first that it could not. `refused` may be NULL, or gets a flag for each id.
PwStatus pw_scene_set_transforms(struct PwScene *scene,
                                 const uint64_t *ids,
                                 const struct PwMatrices *transforms,
                                 PwBool *refused);

// Moves many targets: each of the `id_count` ids goes to its position. It is quickest with every id, in the order of
// insertion (where the last took the place of a removed one).
PwStatus pw_scene_set_positions(struct PwScene *scene,
                                const uint64_t *ids,
                                size_t id_count,
                                const struct PwPoints *positions);

// Copies ids into a batch. They are checked when they are moved.
PwStatus pw_batch_new(const uint64_t *ids, size_t id_count, struct PwBatch **batch);

// Frees a batch. NULL is allowed.
PwStatus pw_batch_free(struct PwBatch *batch);

// As `pw_scene_set_positions`. A batch of every id in order is quicker, since the ids are read again only after a target has
// been added or removed.
PwStatus pw_scene_move_batch(struct PwScene *scene,
                             const struct PwBatch *batch,
                             const struct PwPoints *positions);

// Fills in the defaults: no classes and no progress.
PwStatus pw_cloud_options_init(struct PwCloudOptions *options, size_t size);

// Fills in the defaults: where the cloud's own coordinates put it, with a weight of 1, on layer bit 1.
PwStatus pw_placement_init(struct PwPlacement *placement, size_t size);

// Indexes points, on all cores. Those that are not finite are skipped and keep their index. `options` may be NULL.
PwStatus pw_cloud_new(const struct PwPoints *points, const struct PwCloudOptions *options, struct PwCloud **cloud);

// Frees the handle. Scenes that hold the cloud keep it. NULL is allowed.
PwStatus pw_cloud_free(struct PwCloud *cloud);

// Counts what the cloud holds.
PwStatus pw_cloud_info(const struct PwCloud *cloud, struct PwCloudInfo *info);

// Adds a cloud under a free id, at once. `placement` may be NULL for the defaults.
PwStatus pw_scene_insert_cloud(struct PwScene *scene,
                               uint64_t id,
                               const struct PwCloud *cloud,
                               const struct PwPlacement *placement);

// Replaces a cloud and its place. `cloud` may be NULL to keep the points, and `placement` for the defaults.
PwStatus pw_scene_set_cloud(struct PwScene *scene,
                            uint64_t id,
                            const struct PwCloud *cloud,
                            const struct PwPlacement *placement);

// Reads a cloud's place back, into a struct of `size` bytes.
PwStatus pw_scene_placement(const struct PwScene *scene, uint64_t id, struct PwPlacement *placement, size_t size);

// Fills in the defaults: in world coordinates, with both faces and a weight of 1, on layer bit 1.
PwStatus pw_placed_mesh_init(struct PwPlacedMesh *placed, size_t size);

// Adds a mesh to pick under a free id, at once. `placed` may be NULL for the defaults.
PwStatus pw_scene_insert_mesh(struct PwScene *scene,
                              uint64_t id,
                              const struct PwMesh *mesh,
                              const struct PwPlacedMesh *placed);

// Replaces a mesh and its place. Any hover on it stays. `mesh` may be NULL to keep the triangles, and `placed` for the
// defaults.
PwStatus pw_scene_set_mesh(struct PwScene *scene,
                           uint64_t id,
                           const struct PwMesh *mesh,
                           const struct PwPlacedMesh *placed);

// Gives a mesh a new transform. `pw_scene_set_transforms` moves many in one call.
PwStatus pw_scene_move_mesh(struct PwScene *scene, uint64_t id, const struct PwMatrix *transform);

// Gives each of a mesh's vertices a new position, as `pw_mesh_deformed` does. Others that share the mesh stay as they are.
PwStatus pw_scene_deform_mesh(struct PwScene *scene,
                              uint64_t id,
                              const struct PwPoints *vertices);

// Reads a mesh's place back, into a struct of `size` bytes.
PwStatus pw_scene_placed_mesh(const struct PwScene *scene, uint64_t id, struct PwPlacedMesh *placed, size_t size);

// Fills in the defaults: in world coordinates, on layer bit 1.
PwStatus pw_occluder_init(struct PwOccluder *occluder, size_t size);

// Adds an occluder under an id that no other occluder has. `occluder` may be NULL for the defaults.
PwStatus pw_scene_insert_occluder(struct PwScene *scene,
                                  uint64_t id,
                                  const struct PwMesh *mesh,
                                  const struct PwOccluder *occluder);

// Replaces an occluder. `mesh` may be NULL to keep the triangles, and `occluder` for the defaults.
PwStatus pw_scene_set_occluder(struct PwScene *scene,
                               uint64_t id,
                               const struct PwMesh *mesh,
                               const struct PwOccluder *occluder);

// Gives an occluder a new transform, which is cheap enough to do for thousands in every frame.
PwStatus pw_scene_move_occluder(struct PwScene *scene, uint64_t id, const struct PwMatrix *transform);

// Takes out an occluder.
PwStatus pw_scene_remove_occluder(struct PwScene *scene, uint64_t id);

// Reads an occluder back, into a struct of `size` bytes.
PwStatus pw_scene_occluder(const struct PwScene *scene, uint64_t id, struct PwOccluder *occluder, size_t size);

// Opens the saved index at a path of `length` bytes of UTF-8, at once whatever its size. Its tiles become one cloud,
// whose indices run on from each to the next. The file is mapped: while the cloud or a scene that holds it lives, it may
// be replaced, but not written in place. It needs the feature `files`.
PwStatus pw_cloud_open(const char *path,
                          size_t length,
                          struct PwCloud **cloud);

// Copies a saved index of `length` bytes as one cloud, and checks every byte against its checksums.
PwStatus pw_cloud_from_bytes(const void *bytes, size_t length, struct PwCloud **cloud);

// Lists the bytes of a cloud as a saved index. One that was opened from several tiles is refused.
PwStatus pw_cloud_to_bytes(const struct PwCloud *cloud, void *bytes, size_t capacity, size_t *count);

// Fills in the defaults: a point at the origin, with a weight of 1, on layer bit 1.
PwStatus pw_target_init(struct PwTarget *target, size_t size);

// Makes a target the box that holds an engine's local bounds under any affine transform. Its other fields stay.
PwStatus pw_target_from_bounds(struct PwTarget *target,
                               const struct PwBounds *bounds,
                               const struct PwMatrix *transform);

// Adds a target under a free id.
PwStatus pw_scene_insert(struct PwScene *scene, uint64_t id, const struct PwTarget *target);

// Replaces a target. Any hover or lock on it stays.
PwStatus pw_scene_set(struct PwScene *scene, uint64_t id, const struct PwTarget *target);

// Reads a target back, into a struct of `size` bytes.
PwStatus pw_scene_target(const struct PwScene *scene, uint64_t id, struct PwTarget *target, size_t size);

// For each segment, whether an occluder on the layers of `blockers` stands in the way. That is quicker to find than
// the first one that does. A large batch uses every core.
PwStatus pw_scene_blocked(const struct PwScene *scene,
                          const struct PwSegment *segments,
                          size_t segment_count,
                          uint32_t blockers,
                          PwBool *answers);

// For each segment, the first occluder on the layers of `blockers`. A large batch uses every core.
PwStatus pw_scene_cast(const struct PwScene *scene,
                       const struct PwSegment *segments,
                       size_t segment_count,
                       uint32_t blockers,
                       struct PwCastHit *hits);

// Fills in the defaults.
PwStatus pw_outline_init(struct PwOutline *outline, size_t size);

// Lists the corners of what an observer can see at the height of its eye. A fan of triangles from the eye fills
// them. Of the filter, only `blockers` and `line_of_sight` apply. `outline` may be NULL for the defaults.
PwStatus pw_scene_outline(const struct PwScene *scene,
                          const struct PwObserver *observer,
                          const struct PwVision *vision,
                          const struct PwFilter *filter,
                          const struct PwOutline *outline,
                          struct PwVec3 *corners,
                          size_t capacity,
                          size_t *count);

// Lists the owners of targets that each observer sees, by observer and then by id. The filter's `blockers` are added
// to the vision's. Many observers use every core, unless the filter has a `line_of_sight`.
PwStatus pw_scene_see(const struct PwScene *scene,
                      const struct PwObserver *observers,
                      size_t observer_count,
                      const struct PwVision *visions,
                      size_t vision_count,
                      const struct PwFilter *filter,
                      struct PwSeen *seen,
                      size_t capacity,
                      size_t *count);

// Whether the observer sees one owner, as `pw_scene_see` would have it, and if not, why.
PwStatus pw_scene_verdict(const struct PwScene *scene,
                          const struct PwObserver *observer,
                          const struct PwVision *vision,
                          const struct PwFilter *filter,
                          uint64_t owner,
                          struct PwVerdict *verdict);

// Lists the verdict on every owner of a target, by id.
PwStatus pw_scene_verdicts(const struct PwScene *scene,
                           const struct PwObserver *observer,
                           const struct PwVision *vision,
                           const struct PwFilter *filter,
                           struct PwVerdict *verdicts,
                           size_t capacity,
                           size_t *count);

// Fills in the defaults: one cone in use, all layers, and all occluders. Each of the eight cones has its defaults.
PwStatus pw_vision_init(struct PwVision *vision, size_t size);

// Fills in the defaults. `dir` must still be given.
PwStatus pw_observer_init(struct PwObserver *observer, size_t size);

// Looks at the scene, keeps or loses the lock, and then does what the player asks. Call it for each input, and on
// frames without one. `action` may be NULL for an update, and so may `report`.
PwStatus pw_targeter_act(struct PwTargeter *targeter,
                         const struct PwScene *scene,
                         const struct PwFrame *frame,
                         const struct PwAction *action,
                         struct PwTargetingReport *report);

// What the action `use` would use with this frame, for a prompt such as "Press E": the target if this frame's filter
// finds it eligible, and otherwise the best that is. `id` is 0 where nothing is `found`.
PwStatus pw_targeter_usable(struct PwTargeter *targeter,
                            const struct PwScene *scene,
                            const struct PwFrame *frame,
                            uint64_t *id,
                            PwBool *found);

// Lists the events of the last action: comings and goings by id, then changes to the lock.
PwStatus pw_targeter_events(const struct PwTargeter *targeter,
                            struct PwTargetingEvent *events,
                            size_t capacity,
                            size_t *count);

// Lists those who could be targeted at the last action, by id.
PwStatus pw_targeter_on_screen(const struct PwTargeter *targeter,
                               struct PwTargetingCandidate *candidates,
                               size_t capacity,
                               size_t *count);

// Lists the order of a fresh lap, best first.
PwStatus pw_targeter_chart_order(const struct PwTargeter *targeter,
                                 const struct PwScene *scene,
                                 const struct PwFrame *frame,
                                 struct PwStop *stops,
                                 size_t capacity,
                                 size_t *count);

// Lists the outlines of the tab zones, zone by zone: first its corners on screen, then any on the floor.
PwStatus pw_targeter_chart_zones(const struct PwTargeter *targeter,
                                 const struct PwScene *scene,
                                 const struct PwFrame *frame,
                                 struct PwZoneCorner *corners,
                                 size_t capacity,
                                 size_t *count);

// Fills in the defaults. `camera` must still be given.
PwStatus pw_frame_init(struct PwFrame *frame, size_t size);

// The marks of any owner, such as the target. They are not `found`, and not written, if it is gone from the scene.
PwStatus pw_targeter_indicator(const struct PwTargeter *targeter,
                               const struct PwScene *scene,
                               const struct PwCamera *camera,
                               uint64_t id,
                               struct PwIndicator *indicator,
                               PwBool *found);

// Fills in the settings of a preset.
PwStatus pw_targeting_settings_init(struct PwTargetingSettings *settings, size_t size, PwTargetingPreset preset);

// Makes a targeter with no target, and with zones for a world in metres.
PwStatus pw_targeter_new(PwTargetingPreset preset, struct PwTargeter **targeter);

// Frees a targeter. NULL is allowed.
PwStatus pw_targeter_free(struct PwTargeter *targeter);

// Reads the settings, into a struct of `size` bytes.
PwStatus pw_targeter_settings(const struct PwTargeter *targeter, struct PwTargetingSettings *settings, size_t size);

// Changes the settings, and keeps the zones and the target.
PwStatus pw_targeter_set_settings(struct PwTargeter *targeter, const struct PwTargetingSettings *settings);

// Fills in the defaults: all of the screen, nearest first.
PwStatus pw_zone_init(struct PwZone *zone, size_t size);

// Replaces a list of zones, best first. A target belongs to the first that it touches, or is passed over.
PwStatus pw_targeter_set_zones(struct PwTargeter *targeter,
                               PwStrategy strategy,
                               const struct PwZone *zones,
                               size_t zone_count);

// Sets the default tab zones, for a world in which a metre is `metre` units long.
PwStatus pw_targeter_set_cones(struct PwTargeter *targeter, double metre);

// Reads the zone at a position, into a struct of `size` bytes. Past the last it is not `found`. Its pointers last
// until the targeter's settings or zones change.
PwStatus pw_targeter_zone(const struct PwTargeter *targeter,
                          PwStrategy strategy,
                          size_t position,
                          struct PwZone *zone,
                          size_t size,
                          PwBool *found);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PICKWISE_H */
