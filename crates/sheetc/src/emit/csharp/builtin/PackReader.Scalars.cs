namespace GameData.Builtin
{
    using global::System;
    using global::System.Runtime.InteropServices;
    using global::System.Text;

    // Columns of numbers, times and texts.
    internal abstract partial class PackReader
    {
        private const byte DecimalPlaces = 6;
        private const long MillisPerDay = 86_400_000;

        /// <summary>The milliseconds from the start of the year 1 to that of 1970.</summary>
        private const long EpochMillis = 62_135_596_800_000;

        /// <summary>The milliseconds from the start of 1970 to the end of 9999.</summary>
        private const long EndMillis = 253_402_300_800_000;

        private static readonly UTF8Encoding Utf8 = new(encoderShouldEmitUTF8Identifier: false, throwOnInvalidBytes: true);

        public bool[] Bools(int count) => Array.ConvertAll(Bytes(count), ToBool);

        public sbyte[] SBytes(int count) => Numbers<sbyte>(count, sizeof(sbyte));

        public byte[] Bytes(int count) => Numbers<byte>(count, sizeof(byte));

        public short[] Shorts(int count) => Numbers<short>(count, sizeof(short));

        public ushort[] UShorts(int count) => Numbers<ushort>(count, sizeof(ushort));

        public int[] Ints(int count) => Numbers<int>(count, sizeof(int));

        public uint[] UInts(int count) => Numbers<uint>(count, sizeof(uint));

        public long[] Longs(int count) => Numbers<long>(count, sizeof(long));

        public ulong[] ULongs(int count) => Numbers<ulong>(count, sizeof(ulong));

        public float[] Floats(int count) => Numbers<float>(count, sizeof(float));

        public double[] Doubles(int count) => Numbers<double>(count, sizeof(double));

        public decimal[] Decimals(int count) => Array.ConvertAll(Longs(count), ToDecimal);

        public DateTime[] Dates(int count) => Array.ConvertAll(Ints(count), days => ToDateTime(days * MillisPerDay));

        public DateTime[] DateTimes(int count) => Array.ConvertAll(Longs(count), ToDateTime);

        public TimeSpan[] Durations(int count) => Array.ConvertAll(ULongs(count), ToTimeSpan);

        public string[] Strings(int count)
        {
            Runs runs = NextRuns(count);
            ReadOnlySpan<byte> bytes = Take(runs.Total);
            var texts = new string[count];
            try
            {
                for (int at = 0; at < count; at++)
                {
                    texts[at] = Utf8.GetString(bytes.Slice(runs.Start(at), runs.Length(at)));
                }
            }
            catch (DecoderFallbackException)
            {
                throw Malformed(Fault.Utf8);
            }
            return texts;
        }

        // The bytes are copied, not cast, because some processors cannot read a number that is not aligned.
        private T[] Numbers<T>(int count, int width)
            where T : struct
        {
            ReadOnlySpan<byte> bytes = Take((long)count * width);
            var numbers = new T[count];
            Span<byte> copy = MemoryMarshal.AsBytes(numbers.AsSpan());
            bytes.CopyTo(copy);
            for (int at = 0; !BitConverter.IsLittleEndian && at < copy.Length; at += width)
            {
                copy.Slice(at, width).Reverse();
            }
            return numbers;
        }

        private bool ToBool(byte stored)
        {
            Require(stored <= 1, Fault.Bool);
            return stored == 1;
        }

        // A decimal remembers its trailing zeros, and would print 0.4 as 0.400000.
        private static decimal ToDecimal(long millionths)
        {
            ulong digits = unchecked((ulong)(millionths < 0 ? -millionths : millionths));
            byte places = DecimalPlaces;
            for (; places > 0 && digits % 10 == 0; places--)
            {
                digits /= 10;
            }
            return unchecked(new decimal((int)digits, (int)(digits >> 32), 0, millionths < 0, places));
        }

        private DateTime ToDateTime(long millis)
        {
            Require(millis is >= -EpochMillis and < EndMillis, Fault.Date);
            return new DateTime((EpochMillis + millis) * TimeSpan.TicksPerMillisecond);
        }

        private TimeSpan ToTimeSpan(ulong millis)
        {
            Require(millis <= long.MaxValue / TimeSpan.TicksPerMillisecond, Fault.Duration);
            return new TimeSpan((long)millis * TimeSpan.TicksPerMillisecond);
        }
    }
}
