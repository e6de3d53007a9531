/* A stand-in for Kinect20.dll: as much of the SDK's COM interfaces as pykinect2 calls for bodies
 * and colour. kinect_check.py feeds it frames through the StandIn functions. */

#include <math.h>
#include <stdbool.h>
#include <string.h>
#include <windows.h>

#define EXPORT __declspec(dllexport)
enum { JOINTS = 25, SLOTS = 6, WIDTH = 1920, HEIGHT = 1080, BGRA = 3, METHODS = 24 };
enum { COLOUR, BODIES, STREAMS };

typedef struct { float x, y, z; } Point;
typedef struct { int type; Point position; int state; } Joint;
typedef struct { UINT64 id; int hands[4]; Joint joints[JOINTS]; } Person; /* id 0 is nobody */
typedef struct { void *const *methods; int index; } Object; /* index: a stream, or a slot */

static SRWLOCK lock = SRWLOCK_INIT;
static HANDLE arrived[STREAMS];
static Person fed[SLOTS], refreshed[SLOTS];
static float floor_plane[4], focal, beside;
static BYTE grey[WIDTH * HEIGHT];
static volatile bool plugged, opened, refusing;
static volatile LONG openings, references;

static HRESULT query(Object *self, const void *id, void **out) { *out = NULL; return E_NOINTERFACE; }
static ULONG retain(Object *self) { return InterlockedIncrement(&references); }
static ULONG release(Object *self) { return InterlockedDecrement(&references); }
static HRESULT give(Object *object, Object **out) { retain(*out = object); return S_OK; }

#define INTERFACE_OF(name, ...) static void *const name[METHODS] = {query, retain, release, __VA_ARGS__}
#define GETTER(name, type, value) static HRESULT name(Object *self, type *out) { *out = value; return S_OK; }
#define GIVER(name, object) static HRESULT name(Object *self, Object **out) { return give(object, out); }

/* IBody */
#define PERSON refreshed[self->index]
static HRESULT joints(Object *self, UINT count, Joint *out) {
    if (count != JOINTS) return E_INVALIDARG;
    memcpy(out, PERSON.joints, sizeof PERSON.joints);
    return S_OK;
}
static HRESULT untouched(Object *self) { return S_OK; } /* The caller's zeros stand. */
GETTER(left_state, int, PERSON.hands[0])
GETTER(left_confidence, int, PERSON.hands[1])
GETTER(right_state, int, PERSON.hands[2])
GETTER(right_confidence, int, PERSON.hands[3])
GETTER(tracking_id, UINT64, PERSON.id)
GETTER(is_tracked, bool, PERSON.id != 0)
INTERFACE_OF(IBody, joints, untouched, untouched, [9] = left_state, left_confidence, right_state,
             right_confidence, untouched, tracking_id, is_tracked, untouched, untouched, untouched);
static Object bodies[SLOTS] = {{IBody, 0}, {IBody, 1}, {IBody, 2}, {IBody, 3}, {IBody, 4}, {IBody, 5}};

/* Frames, and the way to them from a reader */
static HRESULT refresh(Object *self, UINT count, Object **out) {
    if (count != SLOTS) return E_INVALIDARG;
    AcquireSRWLockShared(&lock);
    memcpy(refreshed, fed, sizeof fed);
    ReleaseSRWLockShared(&lock);
    for (int slot = 0; slot < SLOTS; slot++)
        if (!out[slot]) give(&bodies[slot], &out[slot]);
    return S_OK;
}
static HRESULT floor_of(Object *self, float *out) {
    memcpy(out, floor_plane, sizeof floor_plane);
    return S_OK;
}
static HRESULT convert(Object *self, UINT bytes, UINT32 *out, int format) {
    if (bytes != 4 * sizeof grey || format != BGRA) return E_INVALIDARG;
    AcquireSRWLockShared(&lock);
    for (size_t at = 0; at < sizeof grey; at++) out[at] = 0xff000000u | grey[at] * 0x010101u;
    ReleaseSRWLockShared(&lock);
    return S_OK;
}
INTERFACE_OF(IColorFrame, [7] = convert);
INTERFACE_OF(IBodyFrame, refresh, floor_of);
static Object frames[STREAMS] = {{IColorFrame}, {IBodyFrame}};

GIVER(acquire, &frames[self->index])
INTERFACE_OF(IFrameReference, acquire);
static Object frame_references[STREAMS] = {{IFrameReference, COLOUR}, {IFrameReference, BODIES}};

GIVER(frame_reference, &frame_references[self->index])
INTERFACE_OF(IEventArgs, frame_reference);
static Object events[STREAMS] = {{IEventArgs, COLOUR}, {IEventArgs, BODIES}};

GETTER(subscribe, HANDLE, arrived[self->index])
static HRESULT event_data(Object *self, HANDLE handle, Object **out) {
    if (handle != arrived[self->index]) return E_HANDLE;
    ResetEvent(handle);
    return refusing ? E_FAIL : give(&events[self->index], out);
}
INTERFACE_OF(IReader, subscribe, [5] = event_data);
static Object readers[STREAMS] = {{IReader, COLOUR}, {IReader, BODIES}};

/* Sources */
GETTER(width, int, WIDTH)
GETTER(height, int, HEIGHT)
INTERFACE_OF(IFrameDescription, width, height);
static Object description = {IFrameDescription};

GIVER(describe, &description)
GIVER(open_reader, &readers[self->index])
GETTER(body_count, int, SLOTS)
INTERFACE_OF(IColorSource, [7] = open_reader, [9] = describe);
INTERFACE_OF(IBodySource, [7] = body_count, open_reader);
INTERFACE_OF(IUnreadSource, [8] = describe, [10] = describe); /* body index, and depth */
static Object colour = {IColorSource, COLOUR}, body = {IBodySource, BODIES}, unread = {IUnreadSource};

static HRESULT to_colour(Object *self, Point point, float *out) {
    out[0] = focal ? (WIDTH - 1) / 2.f + focal * (point.x - beside) / point.z : -INFINITY;
    out[1] = focal ? (HEIGHT - 1) / 2.f - focal * point.y / point.z : -INFINITY;
    return S_OK;
}
INTERFACE_OF(ICoordinateMapper, [7] = to_colour);
static Object mapper = {ICoordinateMapper};

/* The sensor */
static HRESULT open_sensor(Object *self) {
    if (refusing) return E_FAIL;
    opened = true;
    InterlockedIncrement(&openings);
    return S_OK;
}
static HRESULT close_sensor(Object *self) { opened = false; return S_OK; }
GETTER(is_available, bool, opened && plugged)
GIVER(colour_source, &colour)
GIVER(body_source, &body)
GIVER(unread_source, &unread)
GIVER(coordinate_mapper, &mapper)
INTERFACE_OF(IKinectSensor, [6] = open_sensor, close_sensor, [9] = is_available, colour_source,
             unread_source, body_source, unread_source, [18] = coordinate_mapper);
static Object sensor = {IKinectSensor};

EXPORT HRESULT GetDefaultKinectSensor(Object **out) {
    for (int stream = 0; stream < STREAMS; stream++)
        if (!arrived[stream]) arrived[stream] = CreateEventW(NULL, TRUE, FALSE, NULL);
    return give(&sensor, out);
}

static void feed(int stream, void *to, const void *from, size_t bytes) {
    AcquireSRWLockExclusive(&lock);
    memcpy(to, from, bytes);
    ReleaseSRWLockExclusive(&lock);
    if (opened && plugged) SetEvent(arrived[stream]);
}
EXPORT void StandInBodies(const Person *people, const float *plane) {
    memcpy(floor_plane, plane, sizeof floor_plane);
    feed(BODIES, fed, people, sizeof fed);
}
EXPORT void StandInPicture(const BYTE *pixels) { feed(COLOUR, grey, pixels, sizeof grey); }
EXPORT void StandInLens(float pixels, float metres) { focal = pixels, beside = metres; }
EXPORT void StandInPlug(int in) { plugged = in; }
EXPORT void StandInRefuse(int on) { refusing = on; }
EXPORT int StandInIsOpen(void) { return opened; }
EXPORT int StandInOpenings(void) { return openings; }
EXPORT int StandInReferences(void) { return references; }
