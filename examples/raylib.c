// A 3D scene in raylib 6: mote draws with raylib's matrices, behind and in front of its models.
// Usage: example_raylib examples/flame.mote.json
#include <mote/gl.h>
#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>

static mote_gl_function load_function(const char *name)
{
    return (mote_gl_function)rlGetProcAddress(name);
}

static mote_vec3 from_raylib(Vector3 v)
{
    return (mote_vec3){v.x, v.y, v.z};
}

// Call it between BeginMode3D and EndMode3D, after all that is solid.
static void draw_particles(mote_gl *gl, mote_world *world, Camera3D camera)
{
    const mote_camera view = {
        .position = from_raylib(camera.position),
        .direction = from_raylib(Vector3Subtract(camera.target, camera.position)),
        .up = from_raylib(camera.up),
        .fov = camera.fovy,
    };
    float16 matrix =
        MatrixToFloatV(MatrixMultiply(rlGetMatrixModelview(), rlGetMatrixProjection()));
    rlDrawRenderBatchActive(); // raylib draws late, unless it is told
    mote_gl_draw(gl, mote_world_draw(world, &view),
                 &(mote_gl_draw_desc){.view_projection = matrix.v, .depth_test = true}, NULL);
}

int main(int argc, char **argv)
{
    InitWindow(800, 600, "mote: raylib");
    SetTargetFPS(60);
    mote_error error = {.message = "usage: example_raylib EFFECT"};
    mote_effect *effect = argc == 2 ? mote_effect_load(argv[1], NULL, &error) : NULL;
    mote_world *world = effect ? mote_world_create(NULL, &error) : NULL;
    mote_gl *gl = world ? mote_gl_create(&(mote_gl_desc){.loader = load_function}, &error) : NULL;
    if (!gl)
        TraceLog(LOG_FATAL, "%s", error.message);

    Camera3D camera = {.position = {4, 2.5f, 4}, .target = {0, 1, 0}, .up = {0, 1, 0}, .fovy = 45};
    mote_instance flame = mote_play(world, effect, &(mote_play_desc){.position = {1.2f, 0.4f, 0}});
    while (!WindowShouldClose()) {
        UpdateCamera(&camera, CAMERA_ORBITAL);
        float angle = (float)GetTime() * 3;
        mote_move(world, flame, (mote_vec3){1.2f * cosf(angle), 0.4f, 1.2f * sinf(angle)});
        mote_world_step(world, GetFrameTime());

        BeginDrawing();
        ClearBackground((Color){16, 16, 32, 255});
        BeginMode3D(camera);
        DrawGrid(10, 1);
        DrawCube((Vector3){0, 1, 0}, 0.8f, 2, 0.8f, DARKBLUE);
        DrawCubeWires((Vector3){0, 1, 0}, 0.8f, 2, 0.8f, SKYBLUE);
        draw_particles(gl, world, camera);
        EndMode3D();
        DrawText(TextFormat("%zu particles", mote_world_stats(world).particles), 10, 10, 20, WHITE);
        EndDrawing();
    }
    mote_gl_destroy(gl);
    mote_world_destroy(world);
    mote_effect_free(effect);
    CloseWindow();
    return 0;
}
