"""The headers that come with a compiler or an operating system."""

import re

_C = """
assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign stdarg stdatomic stdbit
stdbool stdckdint stddef stdint stdio stdlib stdnoreturn string tgmath threads time uchar wchar wctype
"""
_CPP = """
algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex concepts condition_variable
contracts coroutine debugging deque exception execution expected filesystem flat_map flat_set format forward_list
fstream functional future generator hazard_pointer hive initializer_list inplace_vector iomanip ios iosfwd iostream
istream iterator latch limits linalg list locale map mdspan memory memory_resource meta mutex new numbers numeric
optional ostream print queue random ranges ratio rcu regex scoped_allocator semaphore set shared_mutex simd
source_location span spanstream sstream stack stacktrace stdexcept stdfloat stop_token streambuf string string_view
strstream syncstream system_error text_encoding thread tuple type_traits typeindex typeinfo unordered_map unordered_set
utility valarray variant vector version
"""
_POSIX = """
aio arpa/inet cpio devctl dirent dlfcn endian fcntl fmtmsg fnmatch ftw glob grp iconv langinfo libgen libintl monetary
mqueue ndbm net/if netdb netinet/in netinet/tcp nl_types poll pthread pwd regex sched search semaphore spawn strings
stropts sys/ipc sys/mman sys/msg sys/resource sys/select sys/sem sys/shm sys/socket sys/stat sys/statvfs sys/time
sys/times sys/types sys/uio sys/un sys/utsname sys/wait syslog tar termios trace ucontext ulimit unistd utime utmpx
wordexp
"""
# No standard has these, but the C libraries of Linux and the BSDs do.
_UNIX = """
alloca byteswap crypt elf err error execinfo features getopt ifaddrs link malloc memory mntent net/ethernet netinet/ip
netinet/udp paths pty resolv shadow sys/cdefs sys/epoll sys/errno sys/event sys/eventfd sys/fcntl sys/file sys/inotify
sys/ioctl sys/mount sys/param sys/poll sys/prctl sys/queue sys/random sys/signal sys/syscall sys/sysctl sys/sysinfo
sys/timeb sysexits utmp
"""
_WINDOWS = """
aclapi basetsd bcrypt comdef commctrl commdlg conio crtdbg dbghelp direct dos eh excpt intrin io iphlpapi lm mmsystem
mswsock objbase ole2 oleauto process psapi rpc sal sddl setupapi share shellapi shlobj shlwapi strsafe tchar tlhelp32
userenv winbase wincrypt windef windows windowsx winerror wingdi winhttp wininet winioctl winnt winreg winsock winsock2
winsvc winternl winuser winver ws2tcpip
"""

_EXACT = frozenset(
    [*(f"{name}.h" for name in (_C + _POSIX + _UNIX).split()), *(f"c{name}" for name in _C.split()), *_CPP.split()]
)
_ANY_CASE = frozenset(f"{name}.h" for name in _WINDOWS.split())
_USUAL_CAPITALS = re.compile(r"win|ws2|.*(?:api|sock|help)")


def is_standard(spelling: str) -> bool:
    """People write <Windows.h> too, but <Process.h> is likelier to be a project's own."""
    folded = spelling.lower()
    return spelling in _EXACT or (folded in _ANY_CASE and (spelling == folded or bool(_USUAL_CAPITALS.match(folded))))
