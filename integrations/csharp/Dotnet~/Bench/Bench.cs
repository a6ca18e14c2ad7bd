// Times four passes against loops of System.Numerics, on packed arrays and on fields of structs.
using System;
using System.Diagnostics;
using System.Linq;
using System.Numerics;
using System.Runtime.CompilerServices;
using Swathe;

internal static class Bench
{
    private const int Count = 16384;
    private const float HalfAngle = 0.6f, Range = 90, T = 0.3f;

    private static readonly Matrix4x4 Matrix = Matrix4x4.CreateFromYawPitchRoll(0.5f, 0.2f, 0) * Matrix4x4.CreateTranslation(1, 2, 3);
    private static readonly Vector3 Apex = new Vector3(1, 2, 3), Axis = Vector3.Normalize(new Vector3(1, 0, 2));
    private static readonly float CosSquared = MathF.Cos(HalfAngle) * MathF.Cos(HalfAngle);

    private struct Entity
    {
        public Sphere Body;
        public Quaternion Rotation, Goal, Turned;
        public Vector3 World;
    }

    private static void Main()
    {
        var random = new Random(1);
        float Any() => (float)random.NextDouble() * 200 - 100;
        Quaternion AnyTurn() => Quaternion.Normalize(new Quaternion(Any(), Any(), Any(), Any()));
        Entity[] entities = Enumerable.Range(0, Count)
            .Select(_ => new Entity { Body = new Sphere(new Vector3(Any(), Any(), Any()), 1), Rotation = AnyTurn(), Goal = AnyTurn() }).ToArray();
        var (spheres, points) = (entities.Select(it => it.Body).ToArray(), entities.Select(it => it.Body.Center).ToArray());
        var (from, to) = (entities.Select(it => it.Rotation).ToArray(), entities.Select(it => it.Goal).ToArray());
        var (moved, turned, inside, mask) = (new Vector3[Count], new Quaternion[Count], new bool[Count], Masks.For(Count));

        Matrix4x4 view = Matrix * Matrix4x4.CreatePerspectiveFieldOfView(1, 1.5f, 0.1f, 90);
        var (x, y) = (new Vector4(view.M11, view.M21, view.M31, view.M41), new Vector4(view.M12, view.M22, view.M32, view.M42));
        var (z, w) = (new Vector4(view.M13, view.M23, view.M33, view.M43), new Vector4(view.M14, view.M24, view.M34, view.M44));
        Plane[] planes = new[] { w + x, w - x, w + y, w - y, z, w - z }.Select(it => Plane.Normalize(new Plane(it))).ToArray();
        Kernels kernels = Kernels.Detected;
        using var cone = new Cone(Apex, Axis, HalfAngle, Range);
        using var frustum = new Frustum();
        frustum.SetMatrix(view, DepthRange.ZeroToOne);

        double Race(string name, Action ours, params Action[] loops)
        {
            var (theirTime, ourTime) = (loops.Min(Timed), Timed(ours));
            Console.WriteLine($"  {name,-10} System.Numerics {theirTime,6:f2} ns   swathe {ourTime,5:f2} ns   {theirTime / ourTime,5:f1}x");
            // The two round differently, so they may disagree on an entity that is on the boundary.
            bool agree = Enumerable.Range(0, Count).Count(i => inside[i] != Masks.Contains(mask, i)) < 4;
            return agree ? theirTime / ourTime : throw new InvalidOperationException($"The results of {name} differ.");
        }

        // The loops of culling are one that leaves at the first plane that fails, and one with no branch.
        Console.WriteLine("packed arrays");
        Mean(
            Race("transform", () => kernels.TransformPoints(Matrix, points, moved), () =>
            {
                var (source, target, matrix) = (points, moved, Matrix);
                for (int i = 0; i < source.Length; i++) target[i] = Vector3.Transform(source[i], matrix);
            }),
            Race("cone", () => kernels.PointsInCone(cone, points, mask), () =>
            {
                var (source, target) = (points, inside);
                for (int i = 0; i < source.Length; i++) target[i] = InCone(source[i]);
            }),
            Race("slerp", () => kernels.Slerp(from, to, T, turned), () =>
            {
                for (int i = 0; i < Count; i++) turned[i] = Quaternion.Slerp(from[i], to[i], T);
            }),
            Race("cull", () => kernels.SpheresInFrustum(frustum, spheres, mask), () =>
            {
                for (int i = 0; i < Count; i++) inside[i] = IsVisibleEarly(planes, spheres[i]);
            }, () =>
            {
                for (int i = 0; i < Count; i++) inside[i] = IsVisible(planes, spheres[i]);
            }));

        Target<Vector3> Centers() => entities.Field((ref Entity it) => ref it.Body.Center);
        Target<Quaternion> Turns(FieldOf<Entity, Quaternion> field) => entities.Field(field);
        Console.WriteLine("fields of structs");
        Mean(
            Race("transform", () => kernels.TransformPoints(Matrix, Centers(), entities.Field((ref Entity it) => ref it.World)), () =>
            {
                Matrix4x4 matrix = Matrix;
                foreach (ref Entity it in entities.AsSpan()) it.World = Vector3.Transform(it.Body.Center, matrix);
            }),
            Race("cone", () => kernels.PointsInCone(cone, Centers(), mask), () =>
            {
                var (source, target) = (entities, inside);
                for (int i = 0; i < source.Length; i++) target[i] = InCone(source[i].Body.Center);
            }),
            Race("slerp", () => kernels.Slerp(Turns((ref Entity it) => ref it.Rotation), Turns((ref Entity it) => ref it.Goal), T, Turns((ref Entity it) => ref it.Turned)), () =>
            {
                foreach (ref Entity it in entities.AsSpan()) it.Turned = Quaternion.Slerp(it.Rotation, it.Goal, T);
            }),
            Race("cull", () => kernels.SpheresInFrustum(frustum, entities.Field((ref Entity it) => ref it.Body), mask), () =>
            {
                for (int i = 0; i < Count; i++) inside[i] = IsVisibleEarly(planes, entities[i].Body);
            }, () =>
            {
                for (int i = 0; i < Count; i++) inside[i] = IsVisible(planes, entities[i].Body);
            }));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool InCone(Vector3 point)
    {
        Vector3 offset = point - Apex;
        var (along, squared) = (Vector3.Dot(offset, Axis), offset.LengthSquared());
        return squared <= Range * Range & along * MathF.Abs(along) >= CosSquared * squared;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool IsVisibleEarly(Plane[] planes, in Sphere sphere)
    {
        foreach (Plane plane in planes)
        {
            if (Plane.DotCoordinate(plane, sphere.Center) < -sphere.Radius) return false;
        }
        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool IsVisible(Plane[] planes, in Sphere sphere)
    {
        bool all = true;
        foreach (Plane plane in planes) all &= Plane.DotCoordinate(plane, sphere.Center) >= -sphere.Radius;
        return all;
    }

    /// <summary>Returns the least time for an entity, in nanoseconds. It goes on until the JIT has reached its last tier.</summary>
    private static double Timed(Action work)
    {
        long best = long.MaxValue;
        for (var clock = Stopwatch.StartNew(); clock.ElapsedMilliseconds < 400;)
        {
            long start = Stopwatch.GetTimestamp();
            work();
            best = Math.Min(best, Stopwatch.GetTimestamp() - start);
        }
        return best * 1e9 / Stopwatch.Frequency / Count;
    }

    private static void Mean(params double[] ratios) => Console.WriteLine($"  geometric mean {Math.Exp(ratios.Average(it => Math.Log(it))):f1}x");
}
