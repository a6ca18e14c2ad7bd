using System;
using System.ComponentModel;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Swathe
{
    /// <summary>What a call reads: an array, a span, a field of structs, or one value that all entities share.</summary>
    public readonly unsafe ref struct Source<T> where T : unmanaged
    {
        private readonly ReadOnlySpan<T> first;
        private readonly int stride;
        private readonly T shared;

        /// <summary>It is -1 for a shared value.</summary>
        internal readonly int Length;

        internal Source(ReadOnlySpan<T> first, int length, int stride, T shared = default)
        {
            this.first = first;
            this.stride = stride;
            this.shared = shared;
            Length = length;
        }

        public static implicit operator Source<T>(T shared) => new Source<T>(default, -1, 0, shared);
        public static implicit operator Source<T>(ReadOnlySpan<T> values) => new Source<T>(values, values.Length, sizeof(T));
        public static implicit operator Source<T>(Span<T> values) => (ReadOnlySpan<T>)values;
        public static implicit operator Source<T>(T[] values) => new ReadOnlySpan<T>(values);

        /// <summary>Sees the values as another type of the same layout, such as a float3 as a Vector3.</summary>
        public Source<TOther> As<TOther>() where TOther : unmanaged
        {
            Layouts<T, TOther>.Check();
            T value = shared;
            return new Source<TOther>(MemoryMarshal.Cast<T, TOther>(first), Length, stride, *(TOther*)&value);
        }

        [EditorBrowsable(EditorBrowsableState.Never)]
        public ref readonly T GetPinnableReference()
        {
            if (Length >= 0) return ref first.GetPinnableReference();
            // A ref struct is on the stack, so the value cannot move.
            fixed (T* value = &shared) return ref *value;
        }

        internal nuint Stride(nuint count) => Length < 0 || (nuint)Length == count ? (nuint)stride : throw Calls.Mismatch(Length, count);
    }

    /// <summary>What a call writes or updates: an array, a span, or a field of structs.</summary>
    public readonly unsafe ref struct Target<T> where T : unmanaged
    {
        private readonly Span<T> first;
        private readonly int stride;

        internal readonly int Length;

        internal Target(Span<T> first, int length, int stride)
        {
            this.first = first;
            this.stride = stride;
            Length = length;
        }

        public static implicit operator Target<T>(Span<T> values) => new Target<T>(values, values.Length, sizeof(T));
        public static implicit operator Target<T>(T[] values) => new Span<T>(values);
        public static implicit operator Source<T>(Target<T> values) => new Source<T>(values.first, values.Length, values.stride);

        /// <summary>Sees the values as another type of the same layout, such as a float3 as a Vector3.</summary>
        public Target<TOther> As<TOther>() where TOther : unmanaged
        {
            Layouts<T, TOther>.Check();
            return new Target<TOther>(MemoryMarshal.Cast<T, TOther>(first), Length, stride);
        }

        [EditorBrowsable(EditorBrowsableState.Never)]
        public ref T GetPinnableReference() => ref first.GetPinnableReference();

        internal nuint Stride(nuint count) => (nuint)Length == count ? (nuint)stride : throw Calls.Mismatch(Length, count);
    }

    /// <summary>Chooses a field, as in <c>(ref Enemy it) => ref it.Position</c>.</summary>
    public delegate ref T FieldOf<TStruct, T>(ref TStruct it);

    /// <summary>Views of one field of an array of structs, where it lies.</summary>
    public static unsafe class Fields
    {
        /// <summary>Views a field of each struct. The structs may hold references, and their other fields are left alone.</summary>
        public static Target<T> Field<TStruct, T>(this Span<TStruct> structs, FieldOf<TStruct, T> field) where TStruct : struct where T : unmanaged
        {
            if (structs.IsEmpty) return default;
            TStruct copy = structs[0];
            ref T first = ref field(ref structs[0]);
            fixed (T* start = &first, ofCopy = &field(ref copy), next = &field(ref structs[Math.Min(1, structs.Length - 1)]), last = &field(ref structs[structs.Length - 1]))
            {
                // A field behind a reference is in the same place for a copy of the struct.
                long stride = structs.Length == 1 ? sizeof(T) : (byte*)next - (byte*)start;
                if (start == ofCopy || stride < sizeof(T) || stride > int.MaxValue || (byte*)last - (byte*)start != stride * (structs.Length - 1))
                {
                    throw new ArgumentException("The field must lie within the struct itself, and be the same for each.", nameof(field));
                }
                return new Target<T>(MemoryMarshal.CreateSpan(ref first, 1), structs.Length, (int)stride);
            }
        }

        /// <inheritdoc cref="Field{TStruct, T}(Span{TStruct}, FieldOf{TStruct, T})"/>
        public static Target<T> Field<TStruct, T>(this TStruct[] structs, FieldOf<TStruct, T> field) where TStruct : struct where T : unmanaged =>
            structs.AsSpan().Field(field);

        /// <summary>Views a field of each struct, to read.</summary>
        public static Source<T> Field<TStruct, T>(this ReadOnlySpan<TStruct> structs, FieldOf<TStruct, T> field) where TStruct : struct where T : unmanaged =>
            MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(structs), structs.Length).Field(field);
    }

    /// <summary>The indices of some entities, or <see cref="All"/>.</summary>
    public readonly ref struct Picks
    {
        private readonly ReadOnlySpan<uint> list;
        private readonly bool isListed;

        private Picks(ReadOnlySpan<uint> list)
        {
            this.list = list;
            isListed = true;
        }

        public static Picks All => default;

        internal nuint Length => isListed ? (nuint)list.Length : ~(nuint)0;

        public static implicit operator Picks(ReadOnlySpan<uint> list) => new Picks(list);
        public static implicit operator Picks(Span<uint> list) => new Picks(list);
        public static implicit operator Picks(uint[] list) => new Picks(list);

        [EditorBrowsable(EditorBrowsableState.Never)]
        public ref readonly uint GetPinnableReference() => ref list.GetPinnableReference();
    }

    /// <summary>The results of a test, with a bit for each entity.</summary>
    public static unsafe class Masks
    {
        /// <summary>Makes a mask for this many entities.</summary>
        public static ulong[] For(int count) => new ulong[(count + 63L) / 64];

        public static bool Contains(ReadOnlySpan<ulong> mask, int entity) => (mask[entity >> 6] >> entity & 1) != 0;

        /// <summary>Lists those of the first <paramref name="count"/> entities whose bits are set, in rising order.</summary>
        public static Span<uint> Indices(int count, ReadOnlySpan<ulong> mask, Span<uint> indices)
        {
            nuint length = 0;
            fixed (ulong* words = mask)
            fixed (uint* room = indices)
                return Calls.Filled(Native.swathe_mask_indices((nuint)count, words, (nuint)mask.Length, room, (nuint)indices.Length, &length), indices, length);
        }
    }

    internal static unsafe class Layouts<TFrom, TTo> where TFrom : unmanaged where TTo : unmanaged
    {
        // Unity's boxes are a centre and extents, and Godot's a corner and a size. They have the size of two corners.
        private static readonly bool MixesBoxes = (typeof(TFrom) == typeof(Aabb) || typeof(TTo) == typeof(Aabb)) && (HasSize(typeof(TFrom)) || HasSize(typeof(TTo)));

        public static void Check()
        {
            if (sizeof(TFrom) != sizeof(TTo)) throw new InvalidCastException($"{typeof(TFrom)} and {typeof(TTo)} differ in size.");
            if (MixesBoxes) throw new InvalidCastException($"Only one of {typeof(TFrom)} and {typeof(TTo)} is two corners. Convert them, as by Kernels.BoundsToAabbs.");
        }

        private static bool HasSize(Type type) => Array.Exists(
            type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic),
            field => field.Name.Contains("extent", StringComparison.OrdinalIgnoreCase) || field.Name.Contains("size", StringComparison.OrdinalIgnoreCase)
                || field.FieldType != type && field.FieldType.IsValueType && HasSize(field.FieldType));
    }
}
