namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
    }

    public struct Bounds
    {
        public Vector3 min { get; }
        public Vector3 max { get; }
    }

    public struct Vector2 { }
    public struct Vector4 { }
    public struct Matrix4x4 { }
    public struct Plane { }
    public struct Ray { }
}
