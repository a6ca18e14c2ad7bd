// Tests of the C# layer. The C tests cover what the library itself does. The argument is the path of a glTF file.
using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;
using Swathe;

internal static class Tests
{
    private static readonly Kernels Kernels = Kernels.Detected;
    private static readonly Aabb Cube = new Aabb(-Vector3.One, Vector3.One);
    private static readonly Matrix4x4 Lens = Matrix4x4.CreatePerspectiveFieldOfView(1, 1, 0.1f, 100);
    private static string model;

    private struct Enemy
    {
        public string Name;
        public byte Health;
        public Vector3 Position;
        public Bounds Bounds;
        public Nest Home;
    }

    private sealed class Nest
    {
        public Vector3 Position;
    }

    private sealed class Pool : IJobSystem
    {
        public Action<int, Action> Does = (count, job) => Parallel.For(0, count, _ => job());

        public int ThreadCount => 3;

        public void Run(int count, Action job) => Does(count, job);
    }

    private static int Main(string[] arguments)
    {
        model = arguments[0];
        MethodInfo[] tests = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static);
        foreach (MethodInfo test in tests) test.Invoke(null, null);
        Console.WriteLine($"{tests.Length} tests passed on {RuntimeInformation.FrameworkDescription}");
        return 0;
    }

    private static void Expect(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new InvalidOperationException($"Line {line} failed.");
    }

    private static T Throws<T>(Action call, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            call();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new InvalidOperationException($"Line {line} threw nothing.");
    }

    public static void TheVersionsAgree()
    {
        Expect(Kernels.Version == typeof(Kernels).Assembly.GetName().Version.ToString(3));
        using var scalar = new Kernels(Backend.Scalar);
        Expect(scalar.Backend == Backend.Scalar && Kernels.Backend != Backend.Detected);
    }

    public static void AFieldIsReadAndWrittenWhereItLies()
    {
        foreach (int count in new[] { 0, 1, 2, 100 })
        {
            Enemy[] enemies = Enumerable.Range(0, count).Select(i => new Enemy { Name = $"{i}", Health = 7, Position = new Vector3(i, 0, 1) }).ToArray();
            var positions = enemies.Field((ref Enemy it) => ref it.Position);
            GC.Collect();
            Kernels.TransformPoints(Matrix4x4.CreateTranslation(0, 5, 0), positions, positions);
            Expect(enemies.Select((it, i) => it.Position == new Vector3(i, 5, 1) && it.Name == $"{i}" && it.Health == 7).All(holds => holds));
        }
    }

    public static void AFieldBehindAReferenceIsRefused()
    {
        Enemy[] enemies = { new Enemy { Home = new Nest() }, new Enemy { Home = new Nest() } };
        Throws<ArgumentException>(() => enemies.Field((ref Enemy it) => ref it.Home.Position));
    }

    public static void BoundsAreACentreAndExtents()
    {
        using var frustum = new Frustum();
        frustum.SetMatrix(Lens, DepthRange.ZeroToOne);
        Enemy[] enemies = new[] { -10, 10 }.Select(z => new Enemy { Bounds = new Bounds { Center = new Vector3(2, 2, z), Extents = Vector3.One } }).ToArray();
        var (seen, aabbs) = (Masks.For(2), new Aabb[2]);
        Kernels.BoundsInFrustum(frustum, enemies.Field((ref Enemy it) => ref it.Bounds), seen);
        Kernels.BoundsToAabbs(enemies.Field((ref Enemy it) => ref it.Bounds), aabbs);
        Expect(seen[0] == 1 && Masks.Contains(seen, 0) && aabbs[1].Min == new Vector3(1, 1, 9) && aabbs[1].Equals((Aabb)enemies[1].Bounds));
        Throws<InvalidCastException>(() => enemies.Field((ref Enemy it) => ref it.Bounds).As<Aabb>());
        Throws<InvalidCastException>(() => enemies.Field((ref Enemy it) => ref it.Position).As<Quaternion>());
    }

    public static void BadArgumentsThrow()
    {
        var vectors = new Vector3[100];
        Throws<ArgumentException>(() => Kernels.Normalize(vectors, new Vector3[99]));
        Throws<ArgumentException>(() => Kernels.PointsInRange(vectors, Vector3.Zero, 1, new ulong[1]));
        Throws<ArgumentNullException>(() => Kernels.PointsInCone(null, vectors, new ulong[2]));
        Expect(Throws<SwatheException>(() => Kernels.Normalize(vectors.AsSpan(1), vectors.AsSpan(0, 99))).Status == Status.Overlap);
        Expect(Throws<SwatheException>(() => _ = new Kernels((Backend)99)).Message.Contains("`backend` is 99"));
    }

    public static void OneValueIsSharedByAllThatTheCallHas()
    {
        using var tree = new AabbTree(new[] { Cube, Cube, Cube });
        using var mesh = new TriMesh(new[] { Vector3.Zero, Vector3.UnitX, Vector3.UnitY }, new uint[] { 0, 1, 2, 2, 1, 0 });
        tree.SetLayers(2u);
        mesh.SetLayers(2u);
        Expect(tree.InAabb(Cube, new uint[3], layers: 1).Length == 0 && mesh.Count == 2);
        Expect(Kernels.Pack(7u, new uint[] { 90, 4 }, 4, 0, new byte[99]).SequenceEqual(new byte[] { 7, 0, 0, 0, 7, 0, 0, 0 }));
        Expect(Kernels.Pack(7u, Picks.All, 8, 4, new byte[24])[20] == 7);

        using var scene = new SceneGraph();
        Throws<ArgumentException>(() => scene.SetTranslations(scene.Spawn(0, Trs.Identity, Cube), new Vector3[3]));
        using var skeleton = new Skeleton(Native.NONE, Trs.Identity);
        using var crowd = new Crowd(skeleton);
        Layer[] layers = Enumerable.Repeat(new Layer { Clip = Native.NONE }, 10).ToArray();
        Throws<ArgumentException>(() => crowd.SetCharacters(Affine3.Identity, layers));
        crowd.SetCharacters(Affine3.Identity, layers, characters: 5);
        Expect(crowd.Joints(Picks.All, new Affine3[10]).Length == 5);
    }

    public static void TheInnerMatrixAppliesFirst()
    {
        var (scale, move, product) = (Matrix4x4.CreateScale(2), Matrix4x4.CreateTranslation(1, 2, 3), new Matrix4x4[1]);
        Kernels.Combine(move, scale, product);
        Expect(product[0] == scale * move && product[0] != move * scale);
    }

    public static void ACameraPicksAndCastsShadows()
    {
        var window = new Viewport { Size = new Vector2(600, 600), YAxis = YAxis.Up };
        Matrix4x4 lens = Viewpoint.Orthographic(-3, 3, -3, 3, 0, 9, Handedness.Left, DepthRange.ZeroToOne);
        using var camera = new Viewpoint(Vector3.Zero, Quaternion.Identity, lens, Handedness.Left, DepthRange.ZeroToOne, window);
        using var casters = new Frustum();
        var (pixels, mask, borders) = (new Vector2[1], Masks.For(1), new float[3]);
        Kernels.WorldToScreen(camera, new Vector3(1, 2, 5), pixels, mask);
        Expect(mask[0] == 1 && Vector2.Distance(pixels[0], new Vector2(400, 500)) < 0.01f);
        Expect(Vector3.Distance(camera.PixelToRay(pixels[0]).Origin, new Vector3(1, 2, 0)) < 0.01f);
        Viewpoint.CascadeBorders(0, 8, borders, bias: 0);
        Cascade cascade = camera.FitCascade(new Sun { Direction = -Vector3.UnitY, Resolution = 1024 }, borders[0], borders[1], casters);
        Kernels.PointsInFrustum(casters, new[] { new Vector3(0, 999, 2), new Vector3(0, 0, 99) }, mask);
        Expect(borders[1] == 4 && mask[0] == 1 && cascade.TexelSize > 0.005f && cascade.TexelSize < 0.02f);
    }

    public static void ADisposedObjectThrows()
    {
        var grid = new PointGrid(1);
        grid.Dispose();
        grid.Dispose();
        Throws<ObjectDisposedException>(() => grid.Rebuild(new Vector3[1]));
        Kernels.Detected.Dispose();
        Expect(Kernels.AabbOfPoints(new[] { Vector3.Zero, Vector3.One }).Max == Vector3.One);
    }

    public static void AListSaysWhatItNeeds()
    {
        using var tree = new AabbTree(new[] { Cube, Cube, Cube });
        Expect(Throws<SwatheException>(() => tree.InAabb(Cube, new uint[2])).Needed == 3);
        tree.Update(new[] { Cube, Aabb.Empty, Aabb.Empty }, new uint[] { 1 });
        Expect(tree.InAabb(Cube, new uint[9]).SequenceEqual(new uint[] { 0, 2 }));
        tree.Update(new[] { Cube, Cube, Aabb.Empty }, Array.Empty<uint>());
        Expect(tree.InAabb(Cube, new uint[9]).SequenceEqual(new uint[] { 0, 2 }));
        tree.Update(new[] { Cube, Cube, Aabb.Empty }, Picks.All);
        Expect(tree.InAabb(Cube, new uint[9]).SequenceEqual(new uint[] { 0, 1 }));
    }

    public static void ASceneIsDrawnBehindAnOccluder()
    {
        using var scene = new SceneGraph();
        using var camera = new Viewpoint(Vector3.Zero, Quaternion.Identity, Lens, Handedness.Right, DepthRange.ZeroToOne);
        using var frustum = new Frustum();
        using var wall = new Occluder(new[] { new Vector3(-99, -99, 0), new Vector3(99, -99, 0), new Vector3(0, 99, 0) }, new uint[] { 0, 1, 2 });
        using var buffer = new OcclusionBuffer(64, 64);
        using var lists = new DrawLists(MatrixLayout.FourColumns, 64, 0, InstanceNodes.Listed);
        ulong[] nodes = new[] { -5, -15, -40 }.Select(z => scene.Spawn(0, Trs.At(new Vector3(0, 0, z)), Cube, mesh: 3)).ToArray();
        scene.Update();
        frustum.SetCamera(camera);
        buffer.Draw(camera, new[] { wall }, Affine3.At(new Vector3(0, 0, -20)));
        View[] views = { new View { Frustum = frustum, Occlusion = buffer, DetailLimits = new[] { 10f, 99 } } };
        Span<Matrix4x4> matrices = MemoryMarshal.Cast<byte, Matrix4x4>(scene.Draw(views, lists, new byte[999]));
        Span<Draw> draws = lists.Draws(0, new Draw[9]);
        Expect(matrices.Length == 2 && matrices[1].Translation.Z == -15 && draws.Length == 2 && draws[1].Level == 1 && draws[1].Mesh == 3);
        Expect(lists.Nodes(new ulong[9]).SequenceEqual(nodes.AsSpan(0, 2)));
        Throws<ArgumentNullException>(() => scene.Draw(new View[1], lists, new byte[999]));
        scene.SetLocals(nodes[1], new Trs(new Vector3(0, 0, -15), Quaternion.Identity, new Vector3(-1, 1, 1)));
        scene.Update();
        scene.Draw(views, lists, new byte[999]);
        draws = lists.Draws(0, new Draw[9]);
        Expect(draws.Length == 2 && draws[0].IsMirrored == draws[0].Level && draws[1].IsMirrored == draws[1].Level);
        scene.Despawn(nodes[0]);
        Expect(Throws<SwatheException>(() => scene.SetHidden(nodes[0], true)).Status == Status.StaleNode && scene.Count == 2);
    }

    public static void AModelIsPosedAndSkinned()
    {
        using GltfModel flag = GltfModel.Load(File.ReadAllBytes(model)), again = GltfModel.Open(model);
        using Skeleton skeleton = flag.GetSkeleton();
        using Clip clip = flag.GetClip(flag.FindClip("hissé"), Wrap.Clamp);
        using Skin skin = flag.GetSkin(0);
        using SkinnedMesh mesh = flag.GetSkinnedMesh(0);
        using var crowd = new Crowd(skeleton);
        crowd.SetCharacters(Affine3.Identity, new[] { new Layer { Clip = crowd.AddClip(clip), Time = 0.5f, Weight = 1 } });
        var positions = new Vector3[flag.Primitive(0).Vertices];
        Kernels.Skin(mesh, crowd.Palettes(Picks.All, skin, new Affine3[skin.PaletteLength]), default, positions);
        Expect(positions[1] == new Vector3(1, 2, 0) && again.ClipName(0) == "hissé" && again.Indices(0).Length == 3);
        Expect(Throws<SwatheException>(() => GltfModel.Open(model + ".missing")).Status == Status.BadFile);
    }

    public static void AJobSystemSharesTheWork()
    {
        var (pool, calls) = (new Pool(), 0);
        Action<int, Action> run = pool.Does;
        pool.Does = (count, job) => run(count, () =>
        {
            Interlocked.Increment(ref calls);
            job();
        });
        using Kernels parallel = Kernels.WithJobs(pool);
        var speeds = new float[200_000];
        GC.Collect();
        parallel.Length(new Vector3(3, 4, 0), speeds);
        Expect(calls > 1 && speeds.All(speed => speed == 5));

        // One that throws, and starts its job too late.
        Action late = null;
        pool.Does = (_, job) =>
        {
            late = job;
            throw new TimeoutException();
        };
        Throws<TimeoutException>(() => parallel.Length(Vector3.UnitX, speeds));
        late();
        Expect(speeds.All(speed => speed == 1));
    }

    public static void APassAllocatesNothing()
    {
        var enemies = new Enemy[100];
        void Frame() => Kernels.Damp(enemies.Field((ref Enemy it) => ref it.Position), Vector3.One, 5, 0.1f);
        Frame();
        long before = GC.GetAllocatedBytesForCurrentThread();
        Frame();
        Expect(GC.GetAllocatedBytesForCurrentThread() == before && enemies[99].Position.X > 0.5f);
    }
}
