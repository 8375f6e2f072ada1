using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;

/// <summary>Runs the tests, in the folder that <c>.ci/csharp/run</c> has prepared.</summary>
internal static class Program
{
    public static byte[] Pack(string project) => File.ReadAllBytes($"generated/{project}/catalog.bytes");

    public static void Check(bool condition, [CallerArgumentExpression(nameof(condition))] string what = "")
    {
        if (!condition)
        {
            throw new InvalidOperationException($"failed: {what}");
        }
    }

    public static void Expect(string expected, object? found) =>
        Check(expected == found?.ToString(), $"expected `{expected}`, and found `{found}`");

    private static void Main()
    {
        CompareWithExport("Golden", pack => GoldenWalker.Walk(Golden.Catalog.Load(pack)));
        CompareWithExport("Systems", pack => SystemsWalker.Walk(Systems.Catalog.Load(pack)));
        CompareWithExport("Names", pack => NamesWalker.Walk(Names.Data.Catalog.Load(pack)));
        GoldenTests.Run();
        NamesTests.Run();
        RefusalTests.Run();
    }

    private static void CompareWithExport(string project, Func<byte[], string> walk)
    {
        Check(Pack(project).SequenceEqual(File.ReadAllBytes($"{project}/unity.pack")));
        string[] exported = Json.Lines(File.ReadAllText($"{project}/export.json"));
        string[] walked = Json.Lines(walk(Pack(project)));
        foreach ((string expected, string found) in exported.Zip(walked))
        {
            Expect(expected, found);
        }
        Check(exported.Length == walked.Length);
        Console.WriteLine($"{project}: {exported.Length} values are as exported");
    }
}
