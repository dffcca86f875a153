// Draws a string and runs a job through texbake's shared library.
//
// usage: dotnet Job.dll LIBRARY TEXT JSON [INPUT_FILE...]
//
// Writes TEXT as text.rgba, and then the outputs of the job JSON.
using System.Runtime.InteropServices;
using System.Text;
using static Texbake;

// This is unnecessary if the library is beside the program.
NativeLibrary.SetDllImportResolver(typeof(Texbake).Assembly, (_, _, _) => NativeLibrary.Load(args[0]));

nint job = texbake_job_create(0);
try
{
    CheckStatus(texbake_job_set_option(job, "size", "48"));
    CheckStatus(texbake_job_set_option(job, "outline", "2"));
    byte[] text = Encoding.UTF8.GetBytes(args[1]);
    CheckStatus(texbake_job_draw(job, text, (nuint)text.Length, out nint pixels, out int width, out int height));
    WriteFile("text.rgba", pixels, width * height * 4);
    Console.WriteLine($"{width} x {height}");

    byte[] json = Encoding.UTF8.GetBytes(args[2]);
    CheckStatus(texbake_job_set_json(job, json, (nuint)json.Length));
    foreach (string path in args[3..])
    {
        byte[] contents = File.ReadAllBytes(path);
        CheckStatus(texbake_job_add_input(job, path, contents, (nuint)contents.Length));
    }
    CheckStatus(texbake_job_run(job));
    for (nuint index = 0; index < texbake_job_get_output_count(job); index++)
    {
        string name = Marshal.PtrToStringUTF8(texbake_job_get_output_name(job, index))!;
        WriteFile(name, texbake_job_get_output_bytes(job, index), checked((int)texbake_job_get_output_size(job, index)));
    }
    return 0;
}
catch (InvalidOperationException error)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}
finally
{
    texbake_job_destroy(job);
}

void CheckStatus(int status)
{
    if (status != 0)
        throw new InvalidOperationException(Marshal.PtrToStringUTF8(texbake_job_get_error(job)));
}

static unsafe void WriteFile(string path, nint bytes, int size) =>
    File.WriteAllBytes(path, new ReadOnlySpan<byte>((void*)bytes, size));

// Returned strings are nint, because the job owns them and the marshaller would free a string.
static partial class Texbake
{
    const string Library = "texbake";
    const StringMarshalling Utf8 = StringMarshalling.Utf8;

    [LibraryImport(Library)]
    public static partial nint texbake_job_create(nint allocator);
    [LibraryImport(Library)]
    public static partial void texbake_job_destroy(nint job);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial int texbake_job_set_option(nint job, string name, string? value);
    [LibraryImport(Library)]
    public static partial int texbake_job_set_json(nint job, ReadOnlySpan<byte> json, nuint length);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial int texbake_job_add_input(nint job, string name, ReadOnlySpan<byte> bytes, nuint size);
    [LibraryImport(Library)]
    public static partial int texbake_job_draw(
        nint job, ReadOnlySpan<byte> text, nuint length, out nint pixels, out int width, out int height);
    [LibraryImport(Library)]
    public static partial int texbake_job_run(nint job);
    [LibraryImport(Library)]
    public static partial nint texbake_job_get_error(nint job);
    [LibraryImport(Library)]
    public static partial nuint texbake_job_get_output_count(nint job);
    [LibraryImport(Library)]
    public static partial nint texbake_job_get_output_name(nint job, nuint index);
    [LibraryImport(Library)]
    public static partial nint texbake_job_get_output_bytes(nint job, nuint index);
    [LibraryImport(Library)]
    public static partial nuint texbake_job_get_output_size(nint job, nuint index);
}
