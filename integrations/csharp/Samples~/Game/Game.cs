// Guards that move, are culled, cast rays and are posed. The same game in Rust and in C++ prints the same hash.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Swathe;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

public static class Game
{
    private const int Guards = 256;
    private const int Frames = 900;
    private const float Dt = 1f / 64;

    private static readonly Quaternion Identity = new Quaternion(0, 0, 0, 1);

    private struct Gaze
    {
        public Vector3 Origin, Direction;
    }

    private struct Guard
    {
        public Sphere Body;
        public Vector3 Motion;
        public Quaternion Facing, Goal;
        public Gaze Gaze;

        /// <summary>It dies away until it is too small for a normal float, which flush-to-zero would change.</summary>
        public Vector3 Recoil;
    }

    public static void Main() => Console.WriteLine(Play());

    public static string Play()
    {
        Kernels kernels = Kernels.Detected;
        Matrix4x4 lens = Viewpoint.Perspective(1, 1.5f, 0.25f, 60, Handedness.Left, DepthRange.ZeroToOne);
        using TriMesh level = Hills();
        using Crowd crowd = Spines();
        using var walker = new Walker(Walker.DefaultSettings);
        using var frustum = new Frustum();
        using var camera = new Viewpoint(default, Identity, lens, Handedness.Left, DepthRange.ZeroToOne);

        Guard[] guards = Enumerable.Range(0, Guards).Select(NewGuard).ToArray();
        var (steps, hits, layers) = (new Step[Guards], new Hit[Guards], new Layer[Guards]);
        var (placements, joints) = (new Affine3[Guards], new Affine3[3 * Guards]);
        var (seen, indices) = (Masks.For(Guards), new uint[Guards]);
        Span<uint> visible = default;
        ulong hash = 0xcbf29ce484222325;

        // Each of these is a field of the guards, where it lies.
        var positions = guards.Field((ref Guard it) => ref it.Body.Center);
        var motions = guards.Field((ref Guard it) => ref it.Motion);
        var facings = guards.Field((ref Guard it) => ref it.Facing);
        var goals = guards.Field((ref Guard it) => ref it.Goal);
        var recoils = guards.Field((ref Guard it) => ref it.Recoil);
        for (int frame = 0; frame < Frames; frame++)
        {
            // Move.
            walker.Walk(level, positions, motions, steps);
            kernels.Lerp(recoils, new Vector3(0, 0, 0), 1f / 8, recoils);
            kernels.LookRotation(motions, new Vector3(0, 1, 0), Handedness.Left, goals);
            kernels.Slerp(facings, goals, 1f / 16, facings);
            kernels.ComposeAffines(new Vector3(1, 1, 1), facings, positions, placements);
            kernels.PointsToWorld(placements, new Vector3(0, 1.5f, 0), guards.Field((ref Guard it) => ref it.Gaze.Origin));
            kernels.RotateVectors(facings, new Vector3(0, 0.5f, 1), guards.Field((ref Guard it) => ref it.Gaze.Direction));

            // Cull.
            camera.Set(new Vector3(frame / 16f - 28, 8, -40), Identity, lens);
            frustum.SetCamera(camera);
            kernels.SpheresInFrustum(frustum, guards.Field((ref Guard it) => ref it.Body), seen);
            visible = Masks.Indices(Guards, seen, indices);

            // Cast.
            level.CastRays(guards.Field((ref Guard it) => ref it.Gaze).As<Ray>(), 50, hits);

            // Pose.
            for (int i = 0; i < Guards; i++) layers[i] = new Layer { Time = frame * Dt + i / 16f, Weight = 1 };
            crowd.SetCharacters(placements, layers);
            Span<Affine3> posed = crowd.Joints(visible, joints);

            Mix(ref hash, visible);
            Mix(ref hash, posed);
            for (int i = 0; i < Guards; i++)
            {
                Mix(ref hash, MemoryMarshal.CreateSpan(ref guards[i].Recoil, 1));
                Mix(ref hash, MemoryMarshal.CreateSpan(ref hits[i].Distance, 1));
            }
        }
        return $"{visible.Length} guards in view, {hits.Count(hit => hit.Triangle != Native.NONE)} see the ground, hash {hash:x16}";
    }

    private static Guard NewGuard(int i) => new Guard
    {
        Body = new Sphere(new Vector3((i % 16 - 8) * 4, 2, (i / 16 - 8) * 4), 1),
        Motion = new Vector3((i % 7 - 3) / 128f, -1f / 16, (i % 5 - 2) / 128f),
        Facing = Identity,
        Recoil = new Vector3(1, 0, i % 3),
    };

    private static TriMesh Hills()
    {
        var (vertices, indices) = (new Vector3[33 * 33], new List<uint>());
        for (uint at = 0; at < vertices.Length; at++)
        {
            var (x, z) = (at % 33, at / 33);
            vertices[at] = new Vector3(x * 4f - 64, (x * 7 + z * 13) % 5 / 4f, z * 4f - 64);
            if (x < 32 && z < 32) indices.AddRange(new[] { at, at + 33, at + 1, at + 1, at + 33, at + 34 });
        }
        return new TriMesh(vertices, indices.ToArray());
    }

    /// <summary>A spine of three joints, which bows in the middle.</summary>
    private static Crowd Spines()
    {
        var keys = new Channel { Joint = 1, Property = Property.Rotation, Times = new[] { 0f, 1 }, Values = new[] { 0, 0, 0, 1, 0.5f, 0, 0, 1 } };
        using var skeleton = new Skeleton(new[] { Native.NONE, 0u, 1u }, Trs.At(new Vector3(0, 0.5f, 0)));
        using var bow = new Clip(skeleton, new[] { keys }, Wrap.PingPong);
        var crowd = new Crowd(skeleton);
        crowd.AddClip(bow);
        return crowd;
    }

    /// <summary>FNV-1a, on 32 bits at a time.</summary>
    private static void Mix<T>(ref ulong hash, Span<T> values) where T : unmanaged
    {
        foreach (uint word in MemoryMarshal.Cast<T, uint>(values)) hash = unchecked((hash ^ word) * 0x100000001b3);
    }
}
